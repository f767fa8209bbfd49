package slot

import "sahayak/internal/nlu/text"

var (
	general   = mustClass("general")
	ownCase   = mustClass("ownCase")
	supposing = mustClass("supposing")
	asksUs    = mustClass("asksUs")
	forItem   = mustClass("forItem")
)

// General reports whether the message asks how things work ("can orders be
// cancelled?") rather than for something to be done ("cancel my order").
func General(m text.Message) bool { return general.in(m) && !asksUs.in(m) }

// OwnCase reports whether the message tells or asks what has become of the
// customer's own case ("has my order been cancelled?").
func OwnCase(m text.Message) bool { return ownCase.in(m) && !supposing.in(m) }

// AsksForItem reports whether the message asks if something is sold or in stock.
func AsksForItem(m text.Message) bool { return forItem.in(m) }
