package dialogue

import (
	"cmp"
	"context"
	"slices"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/customer"
	"sahayak/internal/order"
	"sahayak/internal/reply"
	"sahayak/internal/ticket"
	"sahayak/internal/tool"
)

// maxGuesses is how many wrong pairs of order and contact a conversation may try.
const maxGuesses = 5

// establishOrder gets the task's order number and proof that the order is the
// customer's. A task that only looks the order up ends here.
func (t *Turn) establishOrder(ctx context.Context, task *conversation.Task, in *agent.Intent) error {
	// A contact that is one of the task's inputs is no claim to own the order.
	if task.Asked == conversation.AwaitProof || task.Contact == "" && !t.isAtHand(task.Order) {
		t.updateContact()
	}
	if task.Order == "" {
		t.askOr(task, conversation.AwaitOrder, reply.AskOrder, reply.AskOrderAgain)
		return nil
	}
	// Nothing new has been said, so trying again would only spend a guess.
	if task.Asked == conversation.AwaitProof && !t.given.Reachable() && !t.corrected && !t.isAtHand(task.Order) {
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
			return t.report(ctx, found, in.Report)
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
		return t.cannotCheck(ctx, task)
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

// lookUp asks for an order with a contact that needs no check: the one that
// proved it before, or the one that the store vouched for. If that finds none and
// mayGuess is set, it tries the contact that the customer typed.
func (t *Turn) lookUp(ctx context.Context, number string, mayGuess bool) (tool.Result, error) {
	trusted := t.State.Vouched
	if t.isAtHand(number) {
		// Another spelling might name another order, at which Proof is a guess.
		number, trusted = t.State.Order, t.State.Proof
	}
	mayGuess = mayGuess && t.State.Contact != ""
	if trusted != "" || !mayGuess {
		if result, err := t.lookUpAs(ctx, number, trusted, true); err != nil || result.Error != tool.NotFound || !mayGuess {
			return result, err
		}
	}
	if t.State.Guesses >= maxGuesses {
		return tool.Result{Error: tool.TooManyGuesses}, nil
	}
	result, err := t.lookUpAs(ctx, number, t.State.Contact, false)
	if result.Error == tool.NotFound {
		t.State.Guesses++
		if t.State.Proof != t.State.Vouched {
			// Staff should not be given a wrong guess in place of a proven contact.
			t.State.Contact = cmp.Or(t.State.Proof, t.State.Contact)
		}
	}
	return result, err
}

// lookUpAs makes the order that it finds the one at hand, and the handoff's if
// that has none.
func (t *Turn) lookUpAs(ctx context.Context, number string, ref customer.Ref, trusted bool) (tool.Result, error) {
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
		t.State.Order, t.State.Proof, t.State.Mentioned = found.ID, ref, ""
		if !trusted {
			t.noteProof(found, contact)
		}
		if t.waiting() {
			_, _, err = t.Tickets.Open(ctx, ticket.Ticket{Kind: ticket.Handoff, OrderID: found.ID, Priority: ticket.Low})
		}
	}
	return result, err
}

// noteProof ties the conversation to the order's own contacts rather than to what
// was typed, of which only a part need have matched. The first is the buyer's.
func (t *Turn) noteProof(found order.Order, typed customer.Contact) {
	if at := slices.IndexFunc(found.Owners, typed.Matches); at >= 0 {
		t.Contacts.Add(found.Owners[0], customer.Proved)
		if at > 0 {
			t.Contacts.Add(found.Owners[at], customer.Proved)
		}
	}
}
