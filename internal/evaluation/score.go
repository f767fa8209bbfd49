package evaluation

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// Report is a scored suite.
type Report struct {
	Name       string    `json:"name,omitempty"`
	Passed     bool      `json:"passed" doc:"Every threshold is met."`
	Evaluators []Summary `json:"evaluators"`
	Cases      []Result  `json:"cases"`
}

// Summary is one evaluator over all cases.
type Summary struct {
	Evaluator string   `json:"evaluator" doc:"Its code. A second evaluator with that code has #2 after it."`
	N         int      `json:"n" doc:"The cases that were scored, and not skipped."`
	Passed    int      `json:"passed"`
	Skipped   int      `json:"skipped"`
	Mean      *float64 `json:"mean" doc:"Null if no case was scored."`
	Threshold *float64 `json:"threshold"`
	Gate      Gate     `json:"gate" enum:"pass,fail,none"`
}

// Gate says whether an evaluator's threshold is met.
type Gate string

// An evaluator without a threshold has no gate.
const (
	Pass   Gate = "pass"
	Fail   Gate = "fail"
	NoGate Gate = "none"
)

// Result is one case, with a score for each of the report's evaluators.
type Result struct {
	ID     string  `json:"id" doc:"The case's own, or else its place: cases[3]."`
	Scores []Score `json:"scores"`
}

// Failures says why the case failed, a reason to a line.
func (r Result) Failures() (reasons []string) {
	for _, score := range r.Scores {
		if score.Outcome == Failed {
			reasons = slices.AppendSeq(reasons, strings.SplitSeq(score.Reason, "\n"))
		}
	}
	return reasons
}

// Score is what an evaluator made of a case.
type Score struct {
	Evaluator string  `json:"evaluator"`
	Outcome   Outcome `json:"outcome" enum:"passed,failed,skipped"`
	Score     float64 `json:"score" doc:"From 0 to 1. That of a skipped case is 0, and counts nowhere."`
	Reason    string  `json:"reason,omitempty" doc:"Why the case failed or was skipped."`
}

// Outcome is how a case fared.
type Outcome string

// A case is skipped if it lacks what the evaluator reads.
const (
	Passed  Outcome = "passed"
	Failed  Outcome = "failed"
	Skipped Outcome = "skipped"
)

// Score runs each evaluator over each case. Cases with messages must have been played.
func (s *Suite) Score(ctx context.Context) (*Report, error) {
	report := &Report{Name: s.Name, Passed: true, Evaluators: s.summaries(), Cases: make([]Result, len(s.Cases))}
	totals := make([]sum, len(s.Evaluators))
	for i := range s.Cases {
		c, result := &s.Cases[i], &report.Cases[i]
		if c.Messages != nil && c.turns == nil {
			return nil, s.Fault(Place{"cases", i, "messages"}, "must be played against an agent, which sahayak eval run does")
		}
		if result.ID, result.Scores = c.ID, make([]Score, len(s.Evaluators)); c.ID == "" {
			result.ID = Place{"cases", i}.String()
		}
		for j := range s.Evaluators {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			e := &s.Evaluators[j]
			v := kinds[e.Type].score(e, c)
			if v.refused {
				return nil, s.Fault(Place{"cases", i}, "is too long for %s: %s", e.Type, v.reason)
			}
			result.Scores[j] = report.Evaluators[j].count(v, &totals[j])
		}
	}
	for j := range report.Evaluators {
		summary := &report.Evaluators[j]
		summary.conclude(&totals[j])
		report.Passed = report.Passed && summary.Gate != Fail
	}
	return report, nil
}

// summaries gives evaluators that share a code a row each, under the one threshold.
func (s *Suite) summaries() []Summary {
	summaries, seen := make([]Summary, len(s.Evaluators)), map[string]int{}
	for i := range s.Evaluators {
		code := s.Evaluators[i].code()
		summaries[i] = Summary{Evaluator: code, Threshold: s.Thresholds[code]}
		if seen[code]++; seen[code] > 1 {
			summaries[i].Evaluator = fmt.Sprintf("%s#%d", code, seen[code])
		}
	}
	return summaries
}

func (s *Summary) count(v verdict, total *sum) Score {
	score := Score{Evaluator: s.Evaluator, Outcome: Skipped, Reason: v.reason}
	if v.score == nil {
		s.Skipped++
		return score
	}
	s.N++
	total.add(v.score)
	score.Score, _ = v.score.Float64()
	if score.Outcome = Failed; v.passed {
		s.Passed++
		score.Outcome = Passed
	}
	return score
}

// conclude rounds the exact mean once, as the threshold was rounded when it was
// read. Equal numbers therefore stay equal.
func (s *Summary) conclude(total *sum) {
	if s.N > 0 {
		mean, _ := total.over(s.N).Float64()
		s.Mean = &mean
	}
	switch {
	case s.Threshold == nil:
		s.Gate = NoGate
	case s.Mean != nil && *s.Mean >= *s.Threshold:
		s.Gate = Pass
	default:
		s.Gate = Fail
	}
}

// sum adds fractions exactly, over their least common denominator. A big.Rat
// would reduce its ever longer terms at each step.
type sum struct{ numerator, denominator, scratch big.Int }

func (s *sum) add(x *big.Rat) {
	if s.denominator.Sign() == 0 {
		s.denominator.SetInt64(1)
	}
	factor := s.scratch.GCD(nil, nil, &s.denominator, x.Denom())
	factor.Quo(x.Denom(), factor)
	s.numerator.Mul(&s.numerator, factor)
	s.denominator.Mul(&s.denominator, factor)
	term := s.scratch.Quo(&s.denominator, x.Denom())
	s.numerator.Add(&s.numerator, term.Mul(term, x.Num()))
}

// over returns the sum divided by n.
func (s *sum) over(n int) *big.Rat {
	if s.numerator.Sign() == 0 {
		return none
	}
	return new(big.Rat).SetFrac(&s.numerator, s.scratch.Mul(&s.denominator, big.NewInt(int64(n))))
}
