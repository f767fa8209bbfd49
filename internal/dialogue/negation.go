package dialogue

import (
	"cmp"
	"context"
	"slices"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/nlu/text"
	"sahayak/internal/order"
	"sahayak/internal/reply"
	"sahayak/internal/ticket"
	"sahayak/internal/tool"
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
		if reading.goesOn && reading.requests == nil {
			reading.guessInstead(classify(a, after))
		}
		return reading, true
	}
	return Reading{}, false
}

// guessInstead describes a message by what follows its refusal, however unsure
// that is, and never as the request that it refuses.
func (r *Reading) guessInstead(rest request) {
	if r.Prediction = rest.Prediction; rest.intent == r.declined {
		r.Intent = intent.OutOfScope
	} else if rest.inScope(plausible) && rest.intent.Action == agent.ToolCall {
		r.requests = []request{rest}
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
	mayBeFiled := len(t.State.Tasks) == unfinished && in.Tool == tool.CreateTicket && in.NeedsOrder()
	if mayBeFiled {
		orderID, err := t.provenOrder(ctx, string(named))
		if err != nil {
			return err
		}
		if id, err := t.Tickets.Filed(ctx, orderID, in.Name); err != nil {
			return err
		} else if id != "" {
			return t.withdraw(ctx, ticket.Ticket{ID: id, OrderID: orderID})
		}
		mayBeFiled = orderID == ""
	}
	if len(t.Reading.requests) > 0 {
		return nil
	}
	if t.say(reply.Dropped, nil); mayBeFiled {
		t.say(reply.IfFiled, nil)
	}
	if t.Reading.goesOn && len(t.State.Tasks) == 0 {
		t.say(reply.AskInstead, nil)
	}
	return nil
}

// provenOrder returns the order that is named, or else at hand, if it can be shown
// to be the customer's without a question.
func (t *Turn) provenOrder(ctx context.Context, named string) (string, error) {
	if named = cmp.Or(named, t.State.Mentioned); named == "" || t.isAtHand(named) {
		return t.State.Order, nil
	}
	if t.noteContact(); t.customer() == "" {
		return "", nil
	}
	result, err := t.lookUp(ctx, named, true)
	found, _ := result.Data.(order.Order)
	return found.ID, err
}
