package overview

import (
	"context"
	"math"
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

// work adds to the stored tallies the runs that are not in them yet. If those are
// too many it also returns how far it got.
func (w *worksheet) work(ctx context.Context, store Store, agents []string) (sums []Sums, countedUntil *time.Time, err error) {
	sums, watermark, err := store.SumTallies(ctx, agents, w.questions)
	if err != nil {
		return nil, nil, err
	}
	tail, err := store.Turns(ctx, watermark, math.MaxInt64, maxTail)
	if len(tail) == maxTail {
		countedUntil = new(tail[maxTail-1].ID.Time())
	}
	for key, amount := range tally(tail) {
		if agents != nil && !slices.Contains(agents, key.AgentID) {
			continue
		}
		for i, period := range w.periods {
			if period.holds(key.Start) && slices.Contains(w.questions[i].Measures, key.Measure) {
				sums[i].Add(key.Measure, key.Name, amount)
			}
		}
	}
	return sums, countedUntil, err
}
