package slot

import "sahayak/internal/nlu/text"

var (
	general = mustClass("general")
	asksUs  = mustClass("asksUs")
	forItem = mustClass("forItem")
)

// General reports whether the message asks how things work ("can orders be
// cancelled?") rather than for something to be done ("cancel my order").
func General(m text.Message) bool { return general.in(m) && !asksUs.in(m) }

// AsksForItem reports whether the message asks if something is sold or in stock.
func AsksForItem(m text.Message) bool { return forItem.in(m) }
