package pipeline

import (
	"context"
	"unicode/utf8"

	"sahayak/internal/fault"
	"sahayak/internal/nlu/text"
)

// sanitize is stage 2. It makes the analysed message that all later stages read.
func (t *turn) sanitize(context.Context) error {
	t.talk.Message = text.Analyze(t.request.Message)
	switch clean := t.talk.Message.Text; {
	case clean == "":
		return fault.Invalid("message", "is empty: it has no visible character")
	case len(clean) > 2*MaxMessageLength && utf8.RuneCountInString(clean) > 2*MaxMessageLength:
		// One ligature can stand for eighteen letters.
		return fault.Invalid("message", "must have at most %d characters", MaxMessageLength)
	}
	return nil
}
