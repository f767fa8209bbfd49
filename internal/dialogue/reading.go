package dialogue

import (
	"slices"

	"sahayak/internal/agent"
	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/nlu/text"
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
	// goesOn means that the customer says more after declining it.
	goesOn bool
}

// request is one thing asked for: a whole message, or a clause of it.
type request struct {
	intent.Prediction
	message text.Message
	// intent is nil if the agent has no intent of the predicted name.
	intent *agent.Intent
	// vouched is the confidence that an Advisor's choice counts for, and advised
	// is the FAQ match that it left.
	vouched float64
	advised *faq.Match
}

// Read classifies a message. It looks for a negated request, and for up to three
// requests in one message.
func Read(a *agent.Snapshot, m text.Message) Reading {
	whole := classify(a, m)
	if bare := slot.BareAnswer(m); bare != slot.NoAnswer {
		return readBare(whole, bare)
	}
	if reading, ok := readNegation(a, whole); ok {
		return reading
	}
	reading := readClauses(a, whole)
	if len(reading.requests) == 2 {
		reading.requests = append(reading.requests[:1], readClauses(a, reading.requests[1]).requests...)
	}
	return reading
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

// asksAnything reports whether the message is understood as a request or a refusal.
func (r *Reading) asksAnything() bool {
	return r.declined != nil || slices.ContainsFunc(r.requests, func(r request) bool { return r.inScope(distinct) })
}

func classify(a *agent.Snapshot, m text.Message) request {
	prediction := a.Classifier.Classify(m)
	in := a.Intent(prediction.Intent)
	// The classifier reads all digits alike, but "7*7" is about no order.
	if in != nil && in.NeedsOrder() && m.Words() == 0 && bestNumber(slot.OrderNumbers(m), slot.Bare) == "" {
		prediction.Intent, prediction.Confidence, in = intent.OutOfScope, likely, a.Intent(intent.OutOfScope)
	}
	return request{Prediction: prediction, message: m, intent: in}
}

// inScope reports whether the request has an intent with at least that confidence.
func (r request) inScope(confidence float64) bool {
	return r.intent != nil && r.Intent != intent.OutOfScope && max(r.Confidence, r.vouched) >= confidence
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
