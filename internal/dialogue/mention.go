package dialogue

import (
	"cmp"
	"slices"
	"strings"

	"sahayak/internal/conversation"
	"sahayak/internal/customer"
	"sahayak/internal/guard/pii"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/nlu/text"
	"sahayak/internal/order"
)

// Personal finds the personal data in a message. When the bot has just asked
// for a contact, any long number is taken for a phone.
func Personal(m text.Message, state *conversation.State) []pii.Span {
	spans := pii.Find(m)
	if len(spans) == 0 && (state.Awaiting == conversation.AwaitProof || state.Awaiting == conversation.AwaitContact) {
		if start, end, found := slot.Phone(m); found {
			return []pii.Span{{Kind: pii.Phone, Start: start, End: end}}
		}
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
			given.Email = cmp.Or(given.Email, value)
		}
	}
	return given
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
		t.State.Contact = t.Contacts.Add(t.given)
		if t.State.Vouched == "" && t.State.Order == "" {
			t.Tickets.AddContact(t.State.Contact)
		}
	}
}

// customer is the best way that the conversation has to reach the customer.
func (t *Turn) customer() customer.Ref { return cmp.Or(t.State.Vouched, t.State.Contact) }

// orderNumbers finds the order numbers in the message or a clause of it. Digits
// that are personal data are none.
func (t *Turn) orderNumbers(m text.Message) []slot.OrderNumber {
	return slices.DeleteFunc(slot.OrderNumbers(m), func(n slot.OrderNumber) bool {
		return slices.ContainsFunc(t.Personal, func(span pii.Span) bool {
			offset := strings.Index(t.Message.Text, m.Text)
			return offset+n.Start < span.End && span.Start < offset+n.End
		})
	})
}

// bestNumber returns the most certain of the numbers, and among equals the
// last, since a correction follows what it corrects.
func bestNumber(numbers []slot.OrderNumber, atLeast slot.Certainty) (best string) {
	for _, n := range numbers {
		if n.Certainty >= atLeast {
			best, atLeast = n.Text, n.Certainty
		}
	}
	return best
}

// noteOrder keeps track of which order the customer is talking about.
func (t *Turn) noteOrder() {
	if slot.MeansAnotherOrder(t.Message) {
		t.State.Order, t.State.Mentioned = "", ""
	}
	if number := bestNumber(t.numbers, slot.Marked); number != "" && !t.isAtHand(number) {
		t.State.Mentioned = number
	}
}

// isAtHand reports whether number is the order that the customer was shown to own.
func (t *Turn) isAtHand(number string) bool {
	return order.Number(number).Names(order.Number(t.State.Order))
}
