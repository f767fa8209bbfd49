package faq

// The weights of the signals are a conditional logit model. After a large change
// to the corpus or the signals, fit them again and paste the result here:
//
//	go test ./internal/nlu/faq -run TestFitWeights -fit -v
var (
	withTopics = signals{
		always:           5.06,
		sameTopic:        0.44,
		sameAsAnswer:     0.50,
		topicGap:         -0.15,
		typical:          -3.09,
		explained:        2.62,
		unexplained:      1.19,
		unexplainedShare: -2.31,
		worstUnexplained: -0.77,
		unasked:          -1.15,
		sharedOffTopic:   3.55,
		rarestShared:     0.77,
	}
	// withoutTopics serves [Options.NoTopics].
	withoutTopics = signals{
		always:           0.01,
		sameTopic:        -0.06,
		sameAsAnswer:     -0.06,
		explained:        1.49,
		unexplained:      2.11,
		unexplainedShare: -3.56,
		worstUnexplained: -0.79,
		unasked:          -4.04,
		sharedOffTopic:   4.62,
		rarestShared:     0.82,
	}
)
