package dialogue

import (
	"cmp"
	"context"
	"maps"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/guard/safety"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/reply"
	"sahayak/internal/ticket"
)

// Why the bot hands over, when it is not an intent's own action.
const (
	reasonLowConfidence = "low_confidence"
	reasonUnanswered    = "unanswered"
	reasonUnbackedReply = "unbacked_reply"
	reasonThreat        = "threat"
	reasonHumanOnly     = "human_only"
	reasonWithdrawn     = "request_withdrawn"
)

// escalate hands the conversation to people, with the order that the customer
// named if it can be shown to be theirs without a question.
func (t *Turn) escalate(ctx context.Context, reason string, priority ticket.Priority) error {
	t.noteContact()
	understood := t.Reading.Intent == reason && t.Reading.Confidence >= t.Threshold && reason != intent.OutOfScope
	if understood && t.State.Mentioned != "" && !t.waiting() {
		if _, err := t.lookUp(ctx, t.State.Mentioned, t.given.Reachable()); err != nil {
			return err
		}
	}
	return t.handOver(ctx, ticket.Ticket{Reason: reason, Priority: priority})
}

// handOver opens the conversation's handoff, or adds to it, and tells the customer.
func (t *Turn) handOver(ctx context.Context, draft ticket.Ticket) error {
	existed, err := t.openHandoff(ctx, draft)
	line := reply.HandedOver
	if existed {
		line = reply.StillWaiting
	}
	t.say(line, reply.Values{"ticket": t.Reply.TicketID})
	t.sayWhenStaffReturn()
	return err
}

func (t *Turn) openHandoff(ctx context.Context, draft ticket.Ticket) (existed bool, err error) {
	t.noteContact()
	draft.Kind, draft.Summary, draft.Customer = ticket.Handoff, t.Masked, t.customer()
	draft.Priority = cmp.Or(draft.Priority, ticket.Normal)
	if t.State.Mentioned == "" {
		draft.OrderID = cmp.Or(draft.OrderID, t.State.Order)
	} else {
		details := map[string]string{"unverifiedOrder": t.State.Mentioned}
		maps.Copy(details, draft.Details)
		draft.Details = details
	}
	t.Reply.TicketID, existed, err = t.Tickets.Open(ctx, draft)
	t.Reply.Action, t.Reply.Escalation = agent.Escalate, draft.Reason
	t.State.Awaiting, t.State.Offered, t.State.Pending, t.State.Misses = "", nil, "", 0
	t.ticketOpened = t.ticketOpened || !existed
	return existed, err
}

// withdraw calls a person to a request that was filed and is no longer wanted:
// staff may be acting on it already.
func (t *Turn) withdraw(ctx context.Context, filed ticket.Ticket) error {
	t.State.Mentioned = ""
	_, err := t.openHandoff(ctx, ticket.Ticket{
		Reason: reasonWithdrawn, Priority: ticket.High, OrderID: filed.OrderID, Details: map[string]string{"withdrawnTicket": filed.ID},
	})
	t.say(reply.Withdrawn, reply.Values{"ticket": filed.ID})
	t.sayWhenStaffReturn()
	return err
}

// threatened tells staff of a threat in every mode, even if the message is blocked.
func (t *Turn) threatened(ctx context.Context) error {
	if t.Safety.Status == safety.Blocked {
		t.say(reply.Refuse, nil)
	}
	t.State.Tasks = nil
	err := t.handOver(ctx, ticket.Ticket{Reason: reasonThreat, Priority: ticket.Urgent})
	if t.WithPerson() {
		t.Silence()
	}
	return err
}

func (t *Turn) waiting() bool { return ticket.OwnerOf(t.Tickets.Unresolved) == ticket.Waiting }

// offerPerson asks whether to hand over the given message.
func (t *Turn) offerPerson(message string) {
	t.ask(reply.OfferPerson, conversation.AwaitHandoff)
	t.State.Pending = message
}

func (t *Turn) sayWhenStaffReturn() {
	if opening, closed := t.Agent.Schedule.NextOpening(t.Now); closed {
		t.say(reply.OfficeClosed, reply.Values{"opening": reply.Moment(opening, t.State.Language)})
	}
}
