package dialogue

import (
	"context"
	"slices"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/nlu/text"
	"sahayak/internal/reply"
	"sahayak/internal/ticket"
)

// takeAnswer reads the message as the answer to the bot's last question. It
// reports false if the message is, or also holds, a new request.
func (t *Turn) takeAnswer(ctx context.Context) (bool, error) {
	humanOnly := t.Agent.Settings.HumanOnly
	// An edit may have removed the intent of an unfinished task.
	t.State.Tasks = slices.DeleteFunc(t.State.Tasks, func(task conversation.Task) bool {
		return humanOnly || t.Agent.Intent(task.Intent) == nil
	})
	if humanOnly && !t.waiting() {
		return false, nil
	}
	if t.before.Pending != "" {
		if taken, err := t.takeOffer(ctx); taken || err != nil {
			return true, err
		}
	}

	onlyContact := t.given.Reachable() && slot.SaysLittle(t.Message)
	askedContact := t.before.Awaiting == conversation.AwaitContact && len(t.Tickets.Unresolved) > 0
	offersContact := askedContact || !t.Reading.asksAnything() && !slot.Asks(t.Message)
	switch {
	case len(t.State.Tasks) > 0:
		return t.takeTaskAnswer(ctx, &t.State.Tasks[0])
	case len(t.Tickets.Unresolved) > 0 && (onlyContact || offersContact && t.given.Reachable()):
		return t.takeContact(ctx)
	case onlyContact && len(t.numbers) == 0:
		t.updateContact()
		t.continues("")
		t.say(reply.Acknowledge, nil)
	case askedContact && t.opensWith(slot.No, slot.DontKnow, slot.NeverMind):
		t.sayStaffWillReply()
	case t.Reading.bare != slot.NoAnswer && (!slot.Thanks(t.Message) || t.Reading.requests[0].intent == nil):
		t.acknowledge()
	default:
		return false, nil
	}
	return true, nil
}

// takeOffer reads the answer to an offer of suggestions or of a person.
func (t *Turn) takeOffer(ctx context.Context) (bool, error) {
	switch {
	case t.Reading.bare == slot.NeverMind:
	case t.before.Awaiting == conversation.AwaitChoice:
		return t.takeChoice(ctx)
	case t.opensWith(slot.Yes, slot.DontKnow):
		t.Masked = t.before.Pending
		t.continuesPending()
		return true, t.escalate(ctx, reasonUnanswered, ticket.Normal)
	case !t.opensWith(slot.No):
		return false, nil
	}
	// An unfinished task's question is answer enough.
	if t.continuesPending(); len(t.State.Tasks) == 0 {
		t.say(reply.Closing, nil)
	}
	return true, nil
}

// continuesPending logs the message under the intent of the one that led to the offer.
func (t *Turn) continuesPending() {
	pending := classify(t.Agent, text.Analyze(t.before.Pending))
	t.Reply.Continues = &conversation.Topic{Intent: pending.Intent, Confidence: pending.Confidence}
}

// opensWith reports whether the message gives one of the answers, and goes on to
// no question or request.
func (t *Turn) opensWith(answers ...slot.Answer) bool {
	answer, rest := slot.ReadAnswer(t.Message, nil)
	return slices.Contains(answers, answer) && len(t.numbers) == 0 &&
		(slot.SaysLittle(rest) || !slot.Asks(rest) && !t.wantsTool(rest))
}

func (t *Turn) wantsTool(part text.Message) bool {
	r := classify(t.Agent, part)
	return r.inScope(distinct) && r.intent.Action == agent.ToolCall
}

// acknowledge replies to a bare answer that no question is waiting for.
func (t *Turn) acknowledge() {
	bare := t.Reading.bare
	switch {
	case len(t.Tickets.Unresolved) > 0:
		t.sayStaffWillReply()
	case bare == slot.Wait:
		t.say(reply.TakeYourTime, nil)
	case bare == slot.DontKnow && t.State.Topic != nil:
		t.offerPerson(t.Masked)
	case bare == slot.Yes || bare == slot.DontKnow:
		t.say(reply.Acknowledge, nil)
	default:
		t.say(reply.Closing, nil)
	}
}
