package metrics

import (
	"math"
	"slices"
)

// OutOfScope is the label of a message that has no intent.
const OutOfScope = "out_of_scope"

// Prediction is a labelled message, and what a classifier made of it.
type Prediction struct {
	Label    string
	Also     []string // other acceptable labels
	Language string

	Intent     string
	Confidence float64
	FirstRank  string // the best in-scope intent, even if the classifier abstained
}

// Right reports whether the predicted intent is acceptable.
func (p Prediction) Right() bool { return p.accepts(p.Intent) }

func (p Prediction) accepts(intent string) bool {
	return intent == p.Label || slices.Contains(p.Also, intent)
}

// truth is the label to score against: the predicted one, if that is acceptable.
func (p Prediction) truth() string {
	if p.Right() {
		return p.Intent
	}
	return p.Label
}

func (p Prediction) actedOn(threshold float64) bool {
	return p.Intent != OutOfScope && p.Confidence >= threshold
}

// Acting returns the predictions as a bot acts on them: any below the threshold
// becomes out of scope.
func Acting(predictions []Prediction, threshold float64) []Prediction {
	acting := slices.Clone(predictions)
	for i, p := range acting {
		if !p.actedOn(threshold) {
			acting[i].Intent = OutOfScope
		}
	}
	return acting
}

// Summary scores a set of predictions.
type Summary struct {
	Accuracy Ratio `json:"accuracy"`
	// FirstRank and InScope count in-scope messages only. FirstRank ignores abstention.
	FirstRank        Ratio   `json:"firstRankAccuracy"`
	InScope          Ratio   `json:"inScopeAccuracy"`
	OutOfScopeRecall Ratio   `json:"outOfScopeRecall"`
	MCC              float64 `json:"mcc"`
}

// Summarize scores predictions by their labels, whatever their confidence.
func Summarize(predictions []Prediction) Summary {
	s := Summary{MCC: mcc(predictions)}
	for _, p := range predictions {
		s.Accuracy.Add(p.Right())
		if p.Label == OutOfScope {
			s.OutOfScopeRecall.Add(p.Intent == OutOfScope)
		} else {
			s.InScope.Add(p.Right())
			s.FirstRank.Add(p.accepts(p.FirstRank))
		}
	}
	return s
}

// mcc is the Matthews correlation for many classes (Gorodkin's R_K), with out of
// scope as one of them. It is 0 if either side has only one class.
func mcc(predictions []Prediction) float64 {
	actual, predicted := map[string]float64{}, map[string]float64{}
	var right float64
	for _, p := range predictions {
		actual[p.truth()]++
		predicted[p.Intent]++
		if p.Right() {
			right++
		}
	}
	dot := func(a, b map[string]float64) (sum float64) {
		for class, count := range a {
			sum += count * b[class]
		}
		return sum
	}
	n := float64(len(predictions))
	spread := (n*n - dot(actual, actual)) * (n*n - dot(predicted, predicted))
	if spread == 0 {
		return 0
	}
	return (right*n - dot(actual, predicted)) / math.Sqrt(spread)
}
