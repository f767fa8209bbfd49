package dialogue

import (
	"slices"
	"strings"

	"sahayak/internal/guard/pii"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/nlu/text"
	"sahayak/internal/order"
)

// orderNumbers finds the order numbers in the message or a clause of it. Digits
// that are personal data are none.
func (t *Turn) orderNumbers(m text.Message) []slot.OrderNumber {
	offset := strings.Index(t.Message.Text, m.Text)
	return slices.DeleteFunc(slot.OrderNumbers(m), func(n slot.OrderNumber) bool {
		return slices.ContainsFunc(t.Personal, func(span pii.Span) bool {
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
	if number := bestNumber(t.numbers, slot.Marked); number != "" {
		t.mention(number)
	}
}

func (t *Turn) mention(number string) {
	if t.State.Mentioned = number; t.isAtHand(number) {
		t.State.Mentioned = ""
	}
}

// isAtHand reports whether number is the order that the customer was shown to own.
func (t *Turn) isAtHand(number string) bool {
	return order.Number(number).Names(order.Number(t.State.Order))
}
