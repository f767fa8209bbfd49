package pipeline

import (
	"context"

	"sahayak/internal/dialogue"
	"sahayak/internal/guard/pii"
	"sahayak/internal/guard/safety"
)

// checkSafety is stage 6. Whatever the mode, only the masked text goes any further
// than this turn.
func (t *turn) checkSafety(context.Context) error {
	talk := &t.talk
	talk.Personal = dialogue.Personal(talk.Message, &talk.State)
	talk.Masked = pii.Mask(talk.Message.Text, talk.Personal)
	if t.NoSafety {
		talk.Safety = safety.Report{Status: safety.Passed, Mode: t.mode, Findings: []safety.Finding{}}
	} else {
		talk.Safety = safety.Check(talk.Message, talk.Personal, t.mode)
	}
	t.record.Run.Message, t.record.Run.Safety = talk.Masked, talk.Safety
	return nil
}
