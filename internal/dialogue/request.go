package dialogue

import (
	"context"
	"strings"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/tool"
)

// take handles one new request: from the order at hand, from an FAQ, or by its
// intent's action.
func (t *Turn) take(ctx context.Context, r request) error {
	sure := r.inScope(t.Threshold)
	if r.inScope(likely) && t.isAboutOwnOrder(r) {
		if !sure {
			return t.unsure(ctx, r, faq.Match{})
		}
		t.startTasks(r)
		return nil
	}

	match := consult(t.Agent, r)
	switch {
	case match.Verdict == faq.Answer:
		f := &t.Agent.FAQs[match.Candidates[0].Entry]
		t.answerWith(f)
		// A "yes" must never be taken for the answer to an older question.
		t.held = asksBack(f.AnswerIn(t.State.Language))
		t.noteTopic(r)
		return nil
	case !sure:
		return t.unsure(ctx, r, match)
	case t.isAboutOrderAtHand(r):
		t.startTasks(r)
		return nil
	case match.Verdict == faq.Suggest && t.before.Misses < maxFailures && !r.asksWhenOwnArrives():
		t.noteTopic(r)
		t.suggest(t.withIntent(t.faqSuggestions(match), r))
		return nil
	}
	t.advise(r)
	return t.act(ctx, r)
}

// advise opens the reply to a request with what the FAQs say about it. The
// intent's action still follows. A plain request for a refund or the like gets
// no such opening, which would read as a promise.
func (t *Turn) advise(r request) {
	if r.intent.FAQ != agent.FAQGeneral || r.intent.Action == agent.Answer || (r.intent.Confirm || r.intent.Tool == tool.CreateTicket) && r.inScope(beyondDoubt) {
		return
	}
	if match := t.Agent.Index.Match(r.message); match.Verdict == faq.Answer {
		t.answerWith(&t.Agent.FAQs[match.Candidates[0].Entry])
	}
}

// act does what the request's intent is configured to do.
func (t *Turn) act(ctx context.Context, r request) error {
	switch in := r.intent; {
	case in.Action == agent.ToolCall:
		t.startTasks(r)
	case in.Action == agent.Escalate:
		if in.FAQ == agent.FAQFirst {
			t.unanswered()
		} else {
			t.State.Tasks = t.State.Tasks[:t.started]
		}
		t.sayTemplate(in.Reply)
		return t.escalate(ctx, in.Name, in.Priority)
	case in.Reply.IsZero(), in.Report == agent.ReportArrival && slot.General(r.message) && !slot.AsksWhen(r.message):
		// "Do you deliver to Goa?" is about no order.
		return t.noAnswer(ctx)
	default:
		t.noteTopic(r)
		t.sayTemplate(in.Reply)
		t.held = r.smallTalk() || asksBack(in.Reply.In(t.State.Language))
	}
	return nil
}

// asksWhenOwnArrives is true of "when will my parcel come?", for which asking for
// the order is more use than a list of questions that it might mean.
func (r request) asksWhenOwnArrives() bool {
	return r.intent.Report == agent.ReportArrival && slot.AsksWhen(r.message) && !slot.General(r.message) && !slot.Habitual(r.message)
}

func asksBack(said string) bool { return strings.Contains(said, "?") }

// isAboutOrderAtHand reports whether a question such as "which courier?" goes on
// from the order that was just looked up.
func (t *Turn) isAboutOrderAtHand(r request) bool {
	return r.intent.Action == agent.Answer && r.intent.Report != "" && t.State.Order != "" && !slot.General(r.message)
}

// isAboutOwnOrder reports whether the request concerns one particular order,
// which no FAQ can speak for.
func (t *Turn) isAboutOwnOrder(r request) bool {
	if !r.intent.NeedsOrder() {
		return false
	}
	if r.intent.Action == agent.ToolCall {
		return bestNumber(t.orderNumbers(r.message), slot.Marked) != ""
	}
	const pinCodeLength = 6
	numbers := t.orderNumbers(r.message)
	if bestNumber(numbers, slot.Marked) != "" {
		return true
	}
	if !slot.AsksWhen(r.message) {
		return false
	}
	if bare := bestNumber(numbers, slot.Bare); bare != "" {
		return len(bare) != pinCodeLength
	}
	return (t.State.Order != "" || t.State.Mentioned != "") && !slot.Habitual(r.message) || slot.MeansAnotherOrder(r.message)
}

// noteTopic remembers a request about orders, so that a bare number can follow it.
func (t *Turn) noteTopic(r request) {
	if r.inScope(t.Threshold) && r.intent.NeedsOrder() {
		t.State.Topic = &conversation.Topic{Intent: r.Intent, Confidence: r.Confidence}
	}
}
