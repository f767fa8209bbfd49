package dialogue

import (
	"slices"

	"sahayak/internal/agent"
	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/nlu/text"
	"sahayak/internal/tool"
)

// How a message is read never depends on the agent's threshold, so these are fixed.
const (
	// likely is the confidence from which an intent decides how FAQs are used.
	likely = 0.5
	// distinct is the confidence that a part of a message needs to count by itself.
	distinct = 0.7
)

// Reading is what a message asks for.
type Reading struct {
	// Prediction describes the message as a whole.
	intent.Prediction
	requests []request
	// bare is the answer that the message is, if it says nothing else.
	bare slot.Answer
	// declined is an intent that the customer says they do not want.
	declined *agent.Intent
}

// request is one thing asked for: a whole message, or a clause of it.
type request struct {
	intent.Prediction
	message text.Message
	// intent is nil if the agent has no intent of the predicted name.
	intent *agent.Intent
}

// Read classifies a message. It looks for a negated request, and for two
// requests in one message.
func Read(a *agent.Snapshot, m text.Message) Reading {
	whole := classify(a, m)
	if bare := slot.BareAnswer(m); bare != slot.NoAnswer {
		return readBare(whole, bare)
	}
	if reading, ok := readNegation(a, whole); ok {
		return reading
	}
	for _, halves := range slot.Halves(m) {
		if reading, ok := readPair(a, whole, halves); ok {
			return reading
		}
	}
	return Reading{Prediction: whole.Prediction, requests: []request{whole}}
}

// readBare keeps a mere "no" or "pata nahi" from being taken for a request.
// "Okay, thanks" is still small talk.
func readBare(whole request, bare slot.Answer) Reading {
	thanks := slot.Thanks(whole.message)
	if !whole.inScope(likely) || !whole.smallTalk() || bare > slot.Yes && !thanks {
		whole.Intent, whole.Confidence, whole.intent = intent.OutOfScope, 0, nil
	}
	return Reading{Prediction: whole.Prediction, requests: []request{whole}, bare: bare}
}

func classify(a *agent.Snapshot, m text.Message) request {
	prediction := a.Classifier.Classify(m)
	return request{Prediction: prediction, message: m, intent: a.Intent(prediction.Intent)}
}

// inScope reports whether the request has an intent with at least that confidence.
func (r request) inScope(confidence float64) bool {
	return r.intent != nil && r.Intent != intent.OutOfScope && r.Confidence >= confidence
}

// smallTalk reports whether the request is a greeting, thanks or the like.
func (r request) smallTalk() bool {
	return r.intent.Action == agent.Answer && r.intent.FAQ == agent.FAQNever
}

// wantsPerson tells a call for staff, which no FAQ may answer and which the bot
// can offer by name, from a complaint or an insult.
func (r request) wantsPerson() bool {
	return r.intent.Action == agent.Escalate && r.intent.FAQ == agent.FAQNever && !r.intent.Label.IsZero()
}

// changesSubject reports whether the request, though it is no question, cannot be
// the input that another asked for.
func (r request) changesSubject() bool {
	return r.wantsPerson() || slices.ContainsFunc(r.message.Tokens, func(token text.Token) bool {
		return r.intent.Confirm && r.inScope(beyondDoubt) && slices.Contains(r.intent.ActionWords, token.Lower)
	})
}

// grievance reports whether the request tells of something gone wrong, which may
// be the reason for another.
func (r request) grievance() bool {
	return r.intent.Action == agent.Escalate && r.intent.FAQ == agent.FAQGeneral
}

func readNegation(a *agent.Snapshot, whole request) (Reading, bool) {
	if !slot.MayForbid(whole.message) {
		return Reading{}, false
	}
	for i := range a.Intents {
		declined := &a.Intents[i]
		before, after, forbids := slot.Forbids(whole.message, declined.ActionWords)
		if !forbids {
			continue
		}
		reading := Reading{Prediction: whole.Prediction, declined: declined}
		if saysMore := !slot.SaysLittle(before) || !slot.SaysLittle(after); saysMore && whole.inScope(distinct) && whole.intent != declined {
			reading.requests = []request{whole}
			return reading, true
		}
		for _, rest := range []text.Message{after, before} {
			if wanted := classify(a, rest); !slot.SaysLittle(rest) && wanted.inScope(likely) && !wanted.smallTalk() {
				// "No exchange, just take it back" is still the one intent.
				if wanted.intent == declined {
					reading.declined = nil
				}
				reading.Prediction, reading.requests = wanted.Prediction, []request{wanted}
				break
			}
		}
		return reading, true
	}
	return Reading{}, false
}

func readPair(a *agent.Snapshot, whole request, halves [2]text.Message) (Reading, bool) {
	first := classify(a, halves[0])
	firstAsks := asksFor(a, first)
	if firstAsks == (wish{}) {
		return Reading{}, false
	}
	second := classify(a, halves[1])
	secondAsks := asksFor(a, second)
	if secondAsks == (wish{}) || firstAsks == secondAsks || oneMatter(first, second, firstAsks, secondAsks) {
		return Reading{}, false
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
	if r.inScope(distinct) && (r.intent.Action == agent.ToolCall || r.wantsPerson()) {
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
