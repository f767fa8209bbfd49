package dialogue

import (
	"context"
	"slices"
	"strings"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/order"
	"sahayak/internal/reply"
	"sahayak/internal/ticket"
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
	case match.Verdict == faq.Suggest && t.before.Misses < maxFailures:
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
	if r.intent.FAQ != agent.FAQGeneral || r.intent.Action == agent.Answer || r.intent.Confirm && r.inScope(beyondDoubt) {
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
	case in.Reply.IsZero():
		return t.noAnswer(ctx)
	default:
		t.noteTopic(r)
		t.sayTemplate(in.Reply)
		t.held = asksBack(in.Reply.In(t.State.Language))
	}
	return nil
}

func asksBack(said string) bool { return strings.Contains(said, "?") }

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
	return t.State.Order != "" || t.State.Mentioned != "" || slot.MeansAnotherOrder(r.message)
}

// noteTopic remembers a request about orders, so that a bare number can follow it.
func (t *Turn) noteTopic(r request) {
	if r.inScope(t.Threshold) && r.intent.NeedsOrder() {
		t.State.Topic = &conversation.Topic{Intent: r.Intent, Confidence: r.Confidence}
	}
}

// decline calls off a request. One that is already filed needs a person.
func (t *Turn) decline(ctx context.Context, in *agent.Intent) error {
	unfinished := len(t.State.Tasks)
	t.State.Tasks = slices.DeleteFunc(t.State.Tasks, func(task conversation.Task) bool { return task.Intent == in.Name })
	if t.State.Topic != nil && t.State.Topic.Intent == in.Name {
		t.State.Topic = nil
	}
	named := order.Number(bestNumber(t.numbers, slot.Bare))
	for _, filed := range slices.Backward(t.Tickets.Unresolved) {
		meant := named.Names(order.Number(filed.OrderID)) || named == "" && len(t.State.Tasks) == unfinished
		if filed.Kind == ticket.Request && filed.Reason == in.Name && meant {
			return t.withdraw(ctx, filed)
		}
	}
	if len(t.Reading.requests) == 0 {
		t.say(reply.Dropped, nil)
	}
	return nil
}
