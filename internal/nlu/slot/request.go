package slot

import "sahayak/internal/nlu/text"

// Requests reports whether the message asks us to act, even as a question: "can you cancel it?".
func Requests(m text.Message) bool { return asksUs.in(m) }
