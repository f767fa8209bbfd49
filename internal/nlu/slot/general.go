package slot

import "sahayak/internal/nlu/text"

var (
	general = mustClass("general")
	asksUs  = mustClass("asksUs")
)

// General reports whether the message asks how things work ("can orders be
// cancelled?") rather than for something to be done ("cancel my order").
func General(m text.Message) bool { return general.in(m) && !asksUs.in(m) }
