package pipeline

import (
	"context"

	"sahayak/internal/dialogue"
	"sahayak/internal/guard/grounding"
	"sahayak/internal/guard/pii"
	"sahayak/internal/guard/safety"
	"sahayak/internal/nlu/text"
)

// guard is stage 8. It checks each part of the reply against its evidence, and
// withholds a reply that fails. Only strict mode asks that an operator's own
// templates be backed too.
func (t *turn) guard(ctx context.Context) error {
	verdict := grounding.Verdict{Confidence: 1, Unsupported: []string{}}
	for _, part := range t.talk.Reply.Parts {
		if t.NoGuard || part.Origin != dialogue.Quoted && t.mode != safety.Strict {
			continue
		}
		checked := t.check(part)
		if checked.IsHallucination && !verdict.IsHallucination {
			verdict.IsHallucination, verdict.Confidence = true, checked.Confidence
		} else if !verdict.IsHallucination {
			verdict.Confidence = min(verdict.Confidence, checked.Confidence)
		}
		for _, sentence := range checked.Unsupported {
			verdict.Unsupported = append(verdict.Unsupported, pii.MaskText(sentence))
		}
	}
	t.record.Run.Guard = verdict
	if verdict.IsHallucination {
		return t.talk.Withhold(ctx)
	}
	t.adoptWording()
	return nil
}

func (t *turn) check(part dialogue.Part) grounding.Verdict {
	switch part.Origin {
	case dialogue.ToolTemplate:
		return grounding.CheckFacts(part.Text, part.Evidence)
	case dialogue.Template:
		// Any FAQ may back a template.
		for _, candidate := range t.talk.Agent.Index.Match(text.Analyze(part.Text)).Candidates {
			f := &t.talk.Agent.FAQs[candidate.Entry]
			part.Evidence = append(part.Evidence, f.AnswerIn(t.talk.State.Language))
		}
	}
	return grounding.Check(part.Text, part.Evidence)
}
