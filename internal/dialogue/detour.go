package dialogue

import (
	"slices"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/nlu/text"
	"sahayak/internal/tool"
)

// turnsTo reports whether what follows a refusal is another request, and if so
// makes it the turn's Reading.
func (t *Turn) turnsTo(rest text.Message, refused *agent.Intent) bool {
	if slot.SaysLittle(rest) || slot.Urges(rest, nil) {
		return false
	}
	t.Reading = Read(t.Agent, rest)
	return slices.ContainsFunc(t.Reading.requests, func(r request) bool {
		return r.inScope(t.Threshold) && r.intent != refused && !r.smallTalk() || t.hasFAQ(r)
	})
}

func (t *Turn) callsForPerson(part text.Message) bool {
	r := classify(t.Agent, part)
	return !slot.SaysLittle(part) && r.inScope(distinct) && r.wantsPerson()
}

// isOtherRequest reports whether the message is understood, as something other
// than the task in hand.
func (t *Turn) isOtherRequest(task *conversation.Task, in *agent.Intent) bool {
	return slices.ContainsFunc(t.Reading.requests, func(r request) bool {
		return r.inScope(t.Threshold) && !t.belongsTo(r, task, in) || t.hasFAQ(r)
	})
}

// belongsTo reports whether a request only goes on about the task in hand.
func (t *Turn) belongsTo(r request, task *conversation.Task, in *agent.Intent) bool {
	switch {
	case r.intent == in:
		return true
	case r.smallTalk():
		// A greeting would put its own question before the task's.
		return asksBack(r.intent.Reply.In(t.State.Language))
	case r.grievance():
		return in.Confirm && in.NeedsOrder()
	case r.intent.Action == agent.Answer && !slot.Asks(r.message) && !slot.General(r.message):
		return true
	}
	// Until the order is proved, asking after it in other words gets no further.
	asksAfterOrder := r.intent.Report == agent.ReportStatus || r.intent.Report == agent.ReportArrival && slot.AsksWhen(r.message) && !slot.General(r.message)
	return asksAfterOrder && !task.Verified && (onlyLooksUp(in) || !slot.Asks(r.message))
}

// hasFAQ reports whether the request is a question that an FAQ answers. In the
// middle of a task, a remark that only resembles one is not.
func (t *Turn) hasFAQ(r request) bool {
	asks := slot.Asks(r.message) || slot.General(r.message) || r.inScope(likely) && r.intent.FAQ == agent.FAQFirst
	aboutOwnOrder := r.inScope(likely) && t.isAboutOwnOrder(r)
	return asks && t.Reading.bare == slot.NoAnswer && !aboutOwnOrder && consult(t.Agent, r).Verdict == faq.Answer
}

// interrupts reports whether the message calls for a person, or asks a question
// that the bot understands.
func (t *Turn) interrupts(current *agent.Intent) bool {
	asks := slot.Asks(t.Message) || slot.General(t.Message)
	return slices.ContainsFunc(t.Reading.requests, func(r request) bool {
		if r.inScope(distinct) && r.intent != current && (asks || !t.given.Reachable() && len(t.numbers) == 0 && r.changesSubject()) {
			return true
		}
		return asks && t.hasFAQ(r)
	})
}

// turnsElsewhere reports whether a message that holds a number is a different
// request all the same: "actually, cancel 1042", "where is 1043?". A contact is
// always the proof, since "my number is…" reads like other requests.
func (t *Turn) turnsElsewhere(task *conversation.Task, in *agent.Intent, answer slot.Answer) bool {
	if t.given.Reachable() && task.Asked != conversation.AwaitConfirmation {
		return false
	}
	asks := slot.Asks(t.Message) && answer != slot.No
	return slices.ContainsFunc(t.Reading.requests, func(r request) bool {
		if r.inScope(max(t.Threshold, distinct)) && !r.smallTalk() && !t.belongsTo(r, task, in) {
			// "My order number is 1043" reads like a lookup, and is none.
			return asks || r.intent.Action != agent.Answer && r.intent.Tool != tool.OrderLookup
		}
		return asks && t.hasFAQ(r)
	})
}
