package dialogue

import (
	"cmp"
	"context"
	"maps"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/guard/safety"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/nlu/slot"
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
// named if it can be shown to be theirs without a guess.
func (t *Turn) escalate(ctx context.Context, reason string, priority ticket.Priority) error {
	understood := t.Reading.Intent == reason && t.Reading.Confidence >= t.Threshold && reason != intent.OutOfScope
	if understood && t.State.Mentioned != "" && !t.waiting() {
		if _, err := t.lookUp(ctx, t.State.Mentioned, false); err != nil {
			return err
		}
	}
	return t.handOver(ctx, ticket.Ticket{Reason: reason, Priority: priority})
}

// handOver opens the conversation's handoff, or adds to it, and tells the customer.
func (t *Turn) handOver(ctx context.Context, draft ticket.Ticket) error {
	t.noteContact()
	draft.Kind, draft.Summary, draft.Customer = ticket.Handoff, t.Masked, t.customer()
	draft.Priority = cmp.Or(draft.Priority, ticket.Normal)
	if t.State.Mentioned == "" {
		draft.OrderID = t.State.Order
	} else {
		details := map[string]string{"unverifiedOrder": t.State.Mentioned}
		maps.Copy(details, draft.Details)
		draft.Details = details
	}
	id, existed, err := t.Tickets.Open(ctx, draft)
	if err != nil {
		return err
	}

	t.State.Tasks, t.State.Awaiting, t.State.Offered, t.State.Misses = nil, "", nil, 0
	t.Reply.Action, t.Reply.TicketID, t.Reply.Escalation = agent.Escalate, id, draft.Reason
	line := reply.HandedOver
	if existed {
		line = reply.StillWaiting
	}
	t.say(line, reply.Values{"ticket": id})
	t.sayWhenStaffReturn()
	if !existed {
		t.askForContact()
	}
	return nil
}

// threatened tells staff of a threat in every mode, even if the message is blocked.
func (t *Turn) threatened(ctx context.Context) error {
	if t.Safety.Status == safety.Blocked {
		t.say(reply.Refuse, nil)
	}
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

func (t *Turn) askForContact() {
	if t.customer() == "" && len(t.State.Tasks) == 0 {
		t.ask(reply.AskContact, conversation.AwaitContact)
	}
}

// takeContact adds the contact in the message to the conversation's tickets. It
// reports false if the message also makes a request.
func (t *Turn) takeContact() bool {
	t.updateContact()
	t.Tickets.AddContact(t.State.Contact)
	latest := t.Tickets.Unresolved[len(t.Tickets.Unresolved)-1]
	t.say(reply.ContactNoted, reply.Values{"ticket": latest.ID})
	t.Reply.TicketID = latest.ID
	return bestNumber(t.numbers, slot.Marked) == "" || slot.SaysLittle(t.Message)
}
