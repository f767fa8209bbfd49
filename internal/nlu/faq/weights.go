package faq

// The weights of the signals are a conditional logit model. After a large change
// to the corpus or the signals, fit them again and paste the result here:
//
//	go test ./internal/nlu/faq -run TestFitWeights -fit -v
var (
	withTopics = signals{
		always:           4.81,
		sameTopic:        0.64,
		sameAsAnswer:     0.38,
		topicGap:         -0.12,
		typical:          -3.06,
		explained:        2.23,
		unexplained:      1.29,
		unexplainedShare: -2.34,
		worstUnexplained: -0.88,
		unasked:          -0.27,
		sharedOffTopic:   3.40,
		rarestShared:     1.17,
	}
	// withoutTopics serves [Options.NoTopics].
	withoutTopics = signals{
		sameTopic:        0.01,
		sameAsAnswer:     0.01,
		explained:        0.83,
		unexplained:      2.52,
		unexplainedShare: -3.62,
		worstUnexplained: -0.81,
		unasked:          -3.46,
		sharedOffTopic:   5.41,
		rarestShared:     1.45,
	}
)
