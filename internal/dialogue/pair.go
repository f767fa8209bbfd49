package dialogue

import (
	"slices"

	"sahayak/internal/agent"
	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/nlu/text"
	"sahayak/internal/tool"
)

// readClauses reads a request as two, if it can be divided so.
func readClauses(a *agent.Snapshot, whole request) Reading {
	for _, halves := range slot.Halves(whole.message) {
		if reading, ok := readPair(a, whole, halves); ok {
			return reading
		}
	}
	return Reading{Prediction: whole.Prediction, requests: []request{whole}}
}

// readPair reads the halves of a message as two requests, if each is one.
func readPair(a *agent.Snapshot, whole request, halves [2]text.Message) (Reading, bool) {
	first := classify(a, halves[0])
	firstAsks := asksFor(a, first)
	if firstAsks == (wish{}) {
		return Reading{}, false
	}
	second := classify(a, halves[1])
	secondAsks := asksFor(a, second)
	if secondAsks == (wish{}) || firstAsks == secondAsks {
		return Reading{}, false
	}
	if oneMatter(first, second, firstAsks, secondAsks) {
		// Two ways to say it must not make the classifier less sure than one.
		for _, clause := range []request{first, second} {
			if clause.Intent == whole.Intent && clause.Confidence > whole.Confidence {
				whole.Prediction = clause.Prediction
			}
		}
		return Reading{Prediction: whole.Prediction, requests: []request{whole}}, true
	}
	reading := Reading{Prediction: whole.Prediction, requests: []request{first, second}}
	at := slices.IndexFunc(reading.requests, func(r request) bool { return r.Intent == whole.Intent })
	switch {
	case at < 0 && whole.inScope(distinct):
		return Reading{}, false
	case !whole.inScope(distinct):
		reading.Prediction = reading.requests[max(at, 0)].Prediction
	}
	return reading, true
}

// wish identifies what a clause asks for: an FAQ's answer or an intent's action.
type wish struct {
	faq, intent, order string
}

// asksFor returns the zero wish for a clause that only sets the scene, as a
// complaint does before "and I want my money back".
func asksFor(a *agent.Snapshot, r request) wish {
	number := bestNumber(slot.OrderNumbers(r.message), slot.Bare)
	if number == "" {
		if match := consult(a, r); match.Verdict == faq.Answer {
			return wish{faq: a.FAQs[match.Candidates[0].Entry].ID}
		}
	}
	if r.inScope(distinct) && (r.intent.Action == agent.ToolCall || r.wantsPerson() || number != "" && r.intent.Report != "" && slot.AsksWhen(r.message)) {
		return wish{intent: r.Intent, order: number}
	}
	return wish{}
}

// oneMatter reports whether two clauses are one request said at length: "cancel
// it and refund me", "where is it and when will it come".
func oneMatter(first, second request, firstAsks, secondAsks wish) bool {
	if firstAsks.order != "" && secondAsks.order != "" {
		return false
	}
	aboutOrder := func(r request, asks wish) bool {
		return r.inScope(likely) && r.intent.NeedsOrder() && (asks.faq == "" || slot.AsksWhen(r.message) && r.intent.Report != "")
	}
	looksUp := func(r request) bool { return r.intent.Tool == tool.OrderLookup || r.intent.Action == agent.Answer }
	return firstAsks.intent != "" && firstAsks.intent == secondAsks.intent ||
		aboutOrder(first, firstAsks) && aboutOrder(second, secondAsks) && looksUp(first) == looksUp(second)
}
