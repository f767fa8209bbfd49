package dialogue

import (
	"context"
	"slices"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/nlu/text"
	"sahayak/internal/order"
	"sahayak/internal/reply"
	"sahayak/internal/ticket"
)

// takeAnswer reads the message as the answer to the bot's last question. It
// reports false if the message is, or also holds, a new request.
func (t *Turn) takeAnswer(ctx context.Context) (bool, error) {
	// An edit may have removed the intent of an unfinished task.
	t.State.Tasks = slices.DeleteFunc(t.State.Tasks, func(task conversation.Task) bool {
		return t.Agent.Intent(task.Intent) == nil || t.Agent.Settings.HumanOnly
	})
	if t.before.Awaiting == "" && len(t.State.Tasks) == 0 && !t.State.Ticketed {
		return false, nil
	}

	answer, rest := slot.ReadAnswer(t.Message, nil)
	if len(rest.Tokens) > 0 {
		answer = slot.NoAnswer
	}
	switch awaiting := t.before.Awaiting; {
	case awaiting == conversation.AwaitChoice && answer != slot.NeverMind:
		return t.takeChoice(ctx, answer)
	case awaiting == conversation.AwaitHandoff && answer == slot.Yes:
		t.Masked = t.before.Pending
		return true, t.escalate(ctx, reasonUnanswered, ticket.Normal)
	case len(t.State.Tasks) > 0 && awaiting != conversation.AwaitHandoff:
		return t.takeTaskAnswer(ctx, &t.State.Tasks[0])
	case t.given.Reachable() && len(t.Tickets.Unresolved) > 0 && (awaiting == conversation.AwaitContact || slot.SaysLittle(t.Message)):
		return t.takeContact(), nil
	case answer != slot.NoAnswer && awaiting != "":
		t.say(reply.Acknowledge, nil)
		return true, nil
	}
	return false, nil
}

func (t *Turn) takeTaskAnswer(ctx context.Context, task *conversation.Task) (bool, error) {
	in := t.Agent.Intent(task.Intent)
	answer, rest := slot.ReadAnswer(t.Message, in.ActionWords)
	plain := len(rest.Tokens) == 0
	topic := task.Topic

	switch {
	case t.Reading.declined != nil:
		return false, nil
	case answer == slot.NeverMind, answer == slot.No && task.Asked == conversation.AwaitConfirmation && !t.namesOtherOrder(task):
		t.State.Tasks, t.State.Topic = t.State.Tasks[1:], nil
		t.say(reply.Dropped, nil)
		if t.Reading = Read(t.Agent, rest); !plain && t.isOtherRequest(in) {
			return false, nil
		}
	case answer == slot.Yes && plain && t.before.Awaiting == "":
		// The last question was an FAQ's, not the task's.
		t.say(reply.AskMore, nil)
	case task.Asked == conversation.AwaitConfirmation && answer == slot.Yes && t.agrees(task, rest):
		task.Confirmed = true
	case t.takeValue(task, in, answer):
	case !plain && answer != slot.DontKnow && t.isOtherRequest(in):
		return false, nil
	default:
		if task.Failures++; task.Failures >= maxFailures {
			t.Reply.Continues = &topic
			return true, t.giveUp(ctx, task)
		}
	}
	t.Reply.Continues = &topic
	return true, nil
}

// agrees reports whether what follows a "yes" leaves it standing: nothing, or
// the same request again.
func (t *Turn) agrees(task *conversation.Task, rest text.Message) bool {
	if t.before.Awaiting != conversation.AwaitConfirmation || t.namesOtherOrder(task) {
		return false
	}
	if slot.SaysLittle(rest) {
		return true
	}
	again := classify(t.Agent, rest)
	return again.Intent == task.Intent && again.inScope(distinct) && !slot.General(rest) && !slot.Hedges(rest)
}

func (t *Turn) namesOtherOrder(task *conversation.Task) bool {
	number := bestNumber(t.numbers, slot.Bare)
	return task.Order != "" && (slot.MeansAnotherOrder(t.Message) || number != "" && !order.Number(number).Names(order.Number(task.Order)))
}

// isOtherRequest reports whether the message is understood, as something other
// than the task in hand.
func (t *Turn) isOtherRequest(current *agent.Intent) bool {
	return slices.ContainsFunc(t.Reading.requests, func(r request) bool {
		return r.inScope(t.Threshold) && r.intent != current || consult(t.Agent, r).Verdict == faq.Answer
	})
}
