package dialogue

import (
	"context"
	"slices"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/nlu/text"
	"sahayak/internal/order"
	"sahayak/internal/reply"
	"sahayak/internal/ticket"
)

// readNegation finds a request that the customer says they do not want, and what
// they want instead.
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
		reading := Reading{Prediction: whole.Prediction, declined: declined, goesOn: !slot.SaysLittle(after)}
		saysMore := reading.goesOn || !slot.SaysLittle(before)
		evident := saysMore && whole.inScope(distinct) && whole.intent != declined
		if evident {
			reading.requests = []request{whole}
		}
		// What is wanted is read apart, lest an FAQ answer what was declined.
		for _, rest := range []text.Message{after, before} {
			wanted := classify(a, rest)
			if slot.SaysLittle(rest) || !wanted.inScope(likely) || wanted.smallTalk() || evident && (wanted.intent != whole.intent || !wanted.inScope(distinct)) {
				continue
			}
			// "No exchange, just take it back" is still the one intent.
			if wanted.intent == declined {
				reading.declined = nil
			}
			reading.Prediction, reading.requests = wanted.Prediction, []request{wanted}
			break
		}
		return reading, true
	}
	return Reading{}, false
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
	if len(t.Reading.requests) > 0 {
		return nil
	}
	if t.say(reply.Dropped, nil); t.Reading.goesOn && len(t.State.Tasks) == 0 {
		t.say(reply.AskInstead, nil)
	}
	return nil
}
