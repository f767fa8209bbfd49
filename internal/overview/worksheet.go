package overview

import (
	"context"
	"slices"
	"time"
)

// worksheet collects the sums that a report needs, so that they are all taken at one moment.
type worksheet struct {
	periods   []Period
	questions []Question
}

// ask returns the place that the answer will have.
func (w *worksheet) ask(period Period, measures ...Measure) int {
	w.periods = append(w.periods, period)
	w.questions = append(w.questions, Question{measures, period.cover(spans)})
	return len(w.questions) - 1
}

// work answers the questions from the counts and the fresh tallies.
func (w *worksheet) work(ctx context.Context, store Store, agents []string) ([]Sums, error) {
	sums, fresh, err := store.SumTallies(ctx, agents, w.questions)
	if err != nil {
		return nil, err
	}
	for key, amount := range fresh {
		if agents != nil && !slices.Contains(agents, key.AgentID) {
			continue
		}
		for i, period := range w.periods {
			if period.holds(time.Unix(key.Start, 0)) && slices.Contains(w.questions[i].Measures, key.Measure) {
				sums[i].Add(key.Measure, key.Name, amount)
			}
		}
	}
	return sums, nil
}
