package faq

// The weights of the signals are a conditional logit model. After a large change
// to the corpus or the signals, fit them again and paste the result here:
//
//	go test ./internal/nlu/faq -run TestFitWeights -fit -v
var (
	withTopics = signals{
		always:           4.87,
		sameTopic:        0.46,
		sameAsAnswer:     0.43,
		topicGap:         -0.19,
		typical:          -3.08,
		explained:        2.43,
		unexplained:      1.02,
		unexplainedShare: -2.56,
		worstUnexplained: -0.47,
		unasked:          -0.53,
		sharedOffTopic:   2.73,
		rarestShared:     1.12,
	}
	// withoutTopics serves [Options.NoTopics].
	withoutTopics = signals{
		always:           0.01,
		sameTopic:        -0.05,
		sameAsAnswer:     -0.05,
		explained:        1.68,
		unexplained:      1.77,
		unexplainedShare: -3.28,
		worstUnexplained: -0.37,
		unasked:          -4.10,
		sharedOffTopic:   4.47,
		rarestShared:     0.90,
	}
)
