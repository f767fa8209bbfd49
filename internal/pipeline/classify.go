package pipeline

import (
	"context"
	"math"

	"sahayak/internal/dialogue"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/nlu/language"
	"sahayak/internal/run"
)

// classify is stage 5: intent and language. A reply too short to tell its
// language keeps the conversation's.
func (t *turn) classify(context.Context) error {
	t.talk.Reading = dialogue.Read(t.talk.Agent, t.talk.Message)
	detected := language.Detect(t.talk.Message)
	if t.talk.State.Language == "" || detected.Certain && !t.talk.IsGivingDetails() {
		t.talk.State.Language = detected.Language
	}
	t.talk.Tickets.Stamp.Language = t.talk.State.Language

	prediction := t.talk.Reading.Prediction
	ranking := make([]intent.Score, len(prediction.Ranking))
	for i, score := range prediction.Ranking {
		ranking[i] = intent.Score{Intent: score.Intent, Confidence: truncated(score.Confidence)}
	}
	t.record.Run.Classification = run.Classification{
		Intent:     prediction.Intent,
		Confidence: truncated(prediction.Confidence),
		Threshold:  t.talk.Threshold,
		Language:   t.talk.State.Language,
		Ranking:    ranking,
	}
	if t.talk.State.Language == language.Other {
		t.record.Run.Classification.LanguageName = detected.Name
	}
	return nil
}

// truncated keeps four decimals. It rounds down, so that a confidence below the
// threshold is never shown as reaching it.
func truncated(confidence float64) float64 { return math.Floor(confidence*1e4) / 1e4 }
