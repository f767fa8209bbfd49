package assist

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"sahayak/internal/guard/grounding"
	"sahayak/internal/guard/pii"
	"sahayak/internal/run"
)

const wordInstructions = `Reword the store's answer below as a short, friendly chat reply in %s.
Keep every number, date, id, link and condition exactly. Add no fact, promise or question. Reply with the new text alone.`

// Word returns the model's wording of an answer, or "". The model is not shown
// the customer's message, so nothing in that can steer it.
func (t *Turn) Word(ctx context.Context, answer, language string) (draft string) {
	// A masked number, such as the store's own, could not be put back.
	if !t.settings.WordsReplies || pii.MaskText(answer) != answer {
		return ""
	}
	if language == "hinglish" {
		language = "Hinglish (Hindi in Latin letters)"
	}
	instructions := strings.TrimSpace(t.agent.Settings.SystemPrompt + "\n\n" + fmt.Sprintf(wordInstructions, language))
	t.step(ctx, "wording", func(ctx context.Context, step *run.ModelStep) error {
		said, err := t.ask(ctx, step, instructions, answer)
		if err != nil {
			return err
		}
		// Devanagari takes three bytes to a letter.
		if said = strings.TrimSpace(said); said == "" || len(said) > 6*len(answer)+500 {
			return errors.New("the answer was empty, or far too long")
		}
		draft = said
		return nil
	})
	return draft
}

// Check judges the draft that Word has just returned, and traces a refusal.
// Besides saying nothing new, a draft must still be the answer.
func (t *Turn) Check(draft, answer string) (verdict grounding.Verdict, ok bool) {
	var fault string
	switch verdict = grounding.Check(draft, []string{answer}); {
	case verdict.IsHallucination:
		fault = "not backed: " + pii.MaskText(strings.Join(verdict.Unsupported, " "))
	case grounding.Requests(draft) > grounding.Requests(answer):
		fault = "it asks the customer for something"
	case grounding.CheckFacts(answer, []string{draft}).IsHallucination, !grounding.Check(draft, nil).IsHallucination:
		fault = "it leaves out part of the answer"
	default:
		return verdict, true
	}
	step := &t.Steps[len(t.Steps)-1]
	step.Outcome, step.Note = run.Rejected, fault
	return verdict, false
}
