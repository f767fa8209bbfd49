package dialogue

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/customer"
	"sahayak/internal/guard/pii"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/nlu/text"
	"sahayak/internal/reply"
	"sahayak/internal/ticket"
)

// Personal finds the personal data in a message. When the bot has just asked
// for a contact, any long number is taken for a phone.
func Personal(m text.Message, state *conversation.State) []pii.Span {
	spans := pii.Find(m)
	if state.Awaiting != conversation.AwaitProof && state.Awaiting != conversation.AwaitContact {
		return spans
	}
	start, end, found := slot.Phone(m)
	if found && !slices.ContainsFunc(spans, func(s pii.Span) bool { return s.Kind == pii.Phone || start < s.End && s.Start < end }) {
		spans = append(spans, pii.Span{Kind: pii.Phone, Start: start, End: end})
		slices.SortFunc(spans, func(a, b pii.Span) int { return cmp.Compare(a.Start, b.Start) })
	}
	return spans
}

// givenContact takes one phone and one address only, so a message is one guess.
func givenContact(m text.Message, personal []pii.Span) (given customer.Contact) {
	for _, span := range personal {
		switch value := m.Text[span.Start:span.End]; span.Kind {
		case pii.Phone:
			given.Phone = cmp.Or(given.Phone, value)
		case pii.Email:
			given.Email = cmp.Or(given.Email, unspell(value))
		}
	}
	return given
}

var spelledSigns = strings.NewReplacer(" at the rate ", "@", "(at)", "@", "[at]", "@", " at ", "@", " dot ", ".", " ", "")

// unspell writes "asha at example dot com" as an address.
func unspell(address string) string {
	if !strings.ContainsAny(address, " ([") {
		return address
	}
	return spelledSigns.Replace(strings.ToLower(address))
}

// noteContact remembers the contact in the message, if none is known yet.
func (t *Turn) noteContact() {
	if t.State.Contact == "" {
		t.updateContact()
	}
}

// updateContact makes the contact in the message the conversation's.
func (t *Turn) updateContact() {
	if t.given.Reachable() {
		t.State.Contact = t.Contacts.Add(t.given, customer.Typed)
		if t.State.Vouched == "" && t.State.Order == "" {
			t.Tickets.AddContact(t.State.Contact)
		}
	}
}

// customer is the best way that the conversation has to reach the customer.
func (t *Turn) customer() customer.Ref { return cmp.Or(t.State.Vouched, t.State.Contact) }

// askForContact ends a reply that opened a ticket, unless it asks something else.
func (t *Turn) askForContact() {
	if t.ticketOpened && t.customer() == "" && t.State.Awaiting == "" && len(t.State.Tasks) == 0 {
		t.ask(reply.AskContact, conversation.AwaitContact)
	}
}

// takeContact adds the contact in the message to the conversation's tickets, and
// the order that was named if the contact proves it. It reports false if the
// message also makes a request.
func (t *Turn) takeContact(ctx context.Context) (bool, error) {
	t.updateContact()
	t.Tickets.AddContact(t.State.Contact)
	if !slot.SaysLittle(t.Message) && (slot.Asks(t.Message) || bestNumber(t.numbers, slot.Marked) != "") {
		t.say(reply.ContactNoted, reply.Values{"ticket": t.currentTicket().ID})
		return false, nil
	}
	t.sayOfTicket(reply.ContactNoted)
	if t.noteOrder(); t.State.Mentioned == "" || !t.waiting() {
		return true, nil
	}
	_, err := t.lookUp(ctx, t.State.Mentioned, true)
	return true, err
}

func (t *Turn) sayStaffWillReply() {
	t.sayOfTicket(reply.ReplyHere)
	t.sayWhenStaffReturn()
}

// sayOfTicket replies to a message that only goes on about the current ticket.
func (t *Turn) sayOfTicket(line reply.Line) {
	current := t.currentTicket()
	t.say(line, reply.Values{"ticket": current.ID})
	t.continues(current.Reason)
	if t.Reply.TicketID = current.ID; current.Kind == ticket.Handoff {
		t.Reply.Action, t.Reply.Escalation = agent.Escalate, current.Reason
	}
}

// currentTicket is the conversation's handoff, or else its latest request. It
// must have one or the other.
func (t *Turn) currentTicket() ticket.Ticket {
	unresolved := t.Tickets.Unresolved
	if at := slices.IndexFunc(unresolved, func(t ticket.Ticket) bool { return t.Kind == ticket.Handoff }); at >= 0 {
		return unresolved[at]
	}
	return unresolved[len(unresolved)-1]
}

// continues logs the message under the named intent, or as out of scope if there
// is none, whatever its own words resemble.
func (t *Turn) continues(name string) {
	t.Reply.Continues = &conversation.Topic{Intent: intent.OutOfScope}
	if name != intent.OutOfScope && t.Agent.Intent(name) != nil {
		t.Reply.Continues = &conversation.Topic{Intent: name, Confidence: 1}
	}
}
