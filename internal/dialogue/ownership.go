package dialogue

import (
	"context"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/customer"
	"sahayak/internal/order"
	"sahayak/internal/reply"
	"sahayak/internal/tool"
)

// maxGuesses is how many wrong pairs of order and contact a conversation may try.
const maxGuesses = 5

// establishOrder gets the task's order number and proof that the order is the
// customer's. A task that only looks the order up ends here.
func (t *Turn) establishOrder(ctx context.Context, task *conversation.Task, in *agent.Intent) error {
	if task.Asked == conversation.AwaitProof || t.State.Order == "" && task.Contact == "" {
		t.updateContact()
	}
	if task.Order == "" {
		t.askOr(task, conversation.AwaitOrder, reply.AskOrder, reply.AskOrderAgain)
		return nil
	}
	// Nothing new has been said, so trying again would only spend a guess.
	if task.Asked == conversation.AwaitProof && !t.given.Reachable() && !t.corrected {
		t.askOr(task, conversation.AwaitProof, reply.AskProof, reply.AskProofAgain)
		return nil
	}

	result, err := t.lookUp(ctx, task.Order, true)
	if err != nil {
		return err
	}
	switch result.Error {
	case "":
		found, _ := result.Data.(order.Order)
		task.Order, task.Verified = found.ID, true
		if onlyLooksUp(in) {
			t.finish()
			t.report(found, in.Report)
		}
	case tool.ProofNeeded:
		t.askOr(task, conversation.AwaitProof, reply.AskProof, reply.AskProof)
	case tool.NotFound:
		t.await(task, conversation.AwaitProof)
		if task.Failures++; task.Failures < maxFailures {
			t.say(reply.NoMatch, nil)
			break
		}
		fallthrough
	case tool.TooManyGuesses:
		t.say(reply.CannotVerify, nil)
		return t.giveUp(ctx, task)
	case tool.Unavailable:
		t.cannotCheck(task)
	default:
		t.say(reply.CannotCheck, nil)
		return t.giveUp(ctx, task)
	}
	return nil
}

func (t *Turn) askOr(task *conversation.Task, question string, first, again reply.Line) {
	if t.await(task, question) {
		first = again
	}
	t.say(first, nil)
}

// lookUp asks for an order as the customer whom the store vouched for and, if
// that finds none and mayGuess is set, with the contact that they typed.
func (t *Turn) lookUp(ctx context.Context, number string, mayGuess bool) (tool.Result, error) {
	as := func(ref customer.Ref, trusted bool) (tool.Result, error) {
		contact, err := t.Contacts.Get(ctx, ref)
		if err != nil {
			return tool.Result{}, err
		}
		result := t.call(ctx, tool.Call{
			Tool:      tool.OrderLookup,
			Arguments: tool.Arguments{"orderId": number},
			Claim:     order.Claim{Contact: contact, Trusted: trusted && !contact.IsZero()},
		})
		if found, ok := result.Data.(order.Order); ok {
			t.State.Order, t.State.Mentioned = found.ID, ""
		}
		return result, nil
	}

	typed := t.State.Contact != "" && (mayGuess || t.isAtHand(number))
	if t.State.Vouched != "" || !typed {
		if result, err := as(t.State.Vouched, true); err != nil || result.Error != tool.NotFound || !typed {
			return result, err
		}
	}
	if t.isAtHand(number) && !t.given.Reachable() {
		return as(t.State.Contact, true)
	}
	if t.State.Guesses >= maxGuesses {
		return tool.Result{Error: tool.TooManyGuesses}, nil
	}
	result, err := as(t.State.Contact, false)
	if result.Error == tool.NotFound {
		// The order at hand was proved by a contact that is no longer the one in use.
		t.State.Guesses, t.State.Order = t.State.Guesses+1, ""
	}
	return result, err
}
