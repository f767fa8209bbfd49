package faq

// The weights of the signals are a conditional logit model. After a large change
// to the corpus or the signals, fit them again and paste the result here:
//
//	go test ./internal/nlu/faq -run TestFitWeights -fit -v
var (
	withTopics = signals{
		always:           4.20,
		sameTopic:        0.49,
		sameAsAnswer:     0.40,
		topicGap:         -0.17,
		typical:          -3.11,
		explained:        3.06,
		unexplained:      0.76,
		unexplainedShare: -1.60,
		worstUnexplained: -0.81,
		unasked:          -0.52,
		sharedOffTopic:   2.82,
		rarestShared:     1.25,
	}
	// withoutTopics serves [Options.NoTopics].
	withoutTopics = signals{
		always:           0.01,
		sameTopic:        -0.04,
		sameAsAnswer:     -0.04,
		explained:        1.88,
		unexplained:      1.80,
		unexplainedShare: -3.24,
		worstUnexplained: -0.77,
		unasked:          -3.93,
		sharedOffTopic:   3.99,
		rarestShared:     1.16,
	}
)
