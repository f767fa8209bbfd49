// Package grounding checks that a reply says nothing beyond its evidence: the
// FAQs and tool results that it was made from.
//
// Both are cut into clauses. A clause of the reply is matched to the clause of
// the evidence that shares most with it, and must agree with it in facts,
// negation and conditions; a sentence must also take most of its words from the
// evidence. The check is lexical, so a faithful quote of the wrong FAQ passes.
package grounding

import (
	"math"
	"slices"
	"strings"
)

// Verdict is the outcome of a check.
type Verdict struct {
	IsHallucination bool `json:"isHallucination"`
	// Confidence, from 0.5 to 1, is how clear the verdict is, whichever way it
	// went. It is a score, not a calibrated probability.
	Confidence float64 `json:"confidence"`
	// Unsupported lists the sentences that the evidence does not back. It is never nil.
	Unsupported []string `json:"unsupported"`
}

// Doubt runs from 0 to 1. A sentence is unsupported above the threshold.
const (
	slightDoubt  = 0.05
	threshold    = 0.5
	meaningDoubt = 0.85
	factDoubt    = 0.95
)

// Check judges every claim of reply. A piece of evidence is prose, "key: value"
// lines or JSON; the customer's own message is never evidence. Sentences that
// claim nothing, such as greetings and questions, need no evidence; small talk does.
func Check(reply string, evidence []string) Verdict {
	return judge(reply, evidence, (*checker).doubt)
}

// CheckFacts judges only the numbers, ids, amounts, dates, links and statuses of
// reply, so the words around them may be in any language.
func CheckFacts(reply string, evidence []string) Verdict {
	return judge(reply, evidence, (*checker).doubtOfFacts)
}

func judge(reply string, evidence []string, doubtOf func(*checker, *sentence) float64) Verdict {
	verdict := Verdict{Confidence: 1, Unsupported: []string{}}
	reply = strings.TrimSpace(reply)
	if slices.ContainsFunc(evidence, func(piece string) bool { return strings.TrimSpace(piece) == reply }) {
		return verdict
	}
	c := newChecker(parse(reply, nil), evidence)
	worst := 0.0
	for _, s := range c.reply {
		doubt := doubtOf(c, s)
		if doubt > threshold {
			verdict.Unsupported = append(verdict.Unsupported, s.text)
		}
		worst = max(worst, doubt)
	}
	verdict.IsHallucination = worst > threshold
	verdict.Confidence = math.Round(100*max(worst, 1-worst)) / 100
	return verdict
}
