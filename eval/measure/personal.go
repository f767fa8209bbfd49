package measure

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sahayak/eval/dataset"
	"sahayak/eval/metrics"
	"sahayak/eval/report"
	"sahayak/internal/nlu/text"
)

// maskingScore counts secrets, values to keep, and masks.
type maskingScore struct {
	masked, kept, precision metrics.Ratio
	// A set of spans labels only some kinds of personal data.
	labelledKinds    map[string]bool
	precisionOfKinds metrics.Ratio
}

// personalData reads each message back from the log, and compares it with what was sent.
func personalData(ctx context.Context, b Bot, messages []dataset.Personal) (report.Set, error) {
	set := report.Set{Title: "Personal data"}
	responses, err := askEach(ctx, b, set.Title, messages, func(m dataset.Personal) string { return m.Text })
	if err != nil {
		return set, err
	}
	score := maskingScore{labelledKinds: map[string]bool{}}
	for _, m := range messages {
		for _, kind := range m.Kinds {
			score.labelledKinds[kind] = true
		}
	}
	defer b.Progress.Begin("Reading the log", 0)()
	for i, m := range messages {
		logged, err := b.logged(ctx, responses[i].RunID)
		if err != nil {
			return set, err
		}
		masking, err := metrics.Align(text.Sanitize(m.Text), logged.Message)
		if err != nil {
			return set, fmt.Errorf("%s, message %d: %w", set.Title, i+1, err)
		}
		expected := "nothing masked"
		if len(m.Secrets) > 0 {
			expected = "masked: " + strings.Join(m.Secrets, " · ")
		}
		set.Record(report.Case{Text: m.Text, Expected: expected, Got: logged.Message, Right: score.add(m, masking)})
	}
	set.Figures.Add("Secrets masked (recall)", score.masked)
	set.Figures.Add("Other values kept", score.kept)
	set.Figures.Add("Precision of all masks", score.precision)
	set.Figures.Add("Precision in the labelled kinds", score.precisionOfKinds)
	return set, nil
}

// add scores one message, and reports whether it was masked without fault.
func (s *maskingScore) add(m dataset.Personal, masking metrics.Masking) bool {
	faultless := true
	count := func(ratio *metrics.Ratio, right bool) {
		ratio.Add(right)
		faultless = faultless && right
	}
	for _, secret := range m.Secrets {
		count(&s.masked, masking.Hides(text.Sanitize(secret)))
	}
	for _, value := range m.Keep {
		count(&s.kept, masking.Keeps(text.Sanitize(value)))
	}
	for _, mask := range masking.Masks {
		needed := slices.ContainsFunc(m.Secrets, func(secret string) bool { return masking.Touches(mask, text.Sanitize(secret)) })
		count(&s.precision, needed)
		if s.labelledKinds[mask.Kind] {
			s.precisionOfKinds.Add(needed)
		}
	}
	return faultless
}
