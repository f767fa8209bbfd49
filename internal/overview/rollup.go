package overview

import (
	"context"
	"log/slog"
	"time"
)

// rollUpEvery bounds the fresh tallies that a report has to add by itself.
const rollUpEvery = 2 * time.Second

// Store keeps the tallies. Those of each commit of turns are fresh at first: stored
// with the turns as one piece, which costs far less than adding to each count.
type Store interface {
	// RollUp adds the fresh tallies to the counts. Several servers may do so at once.
	RollUp(ctx context.Context) error
	// SumTallies answers each question from the counts, and gives the fresh tallies
	// of every agent, as of one moment. agents is nil for all agents.
	SumTallies(ctx context.Context, agents []string, questions []Question) (sums []Sums, fresh Tallies, err error)
}

// Question asks for the sums of some measures over some stretches.
type Question struct {
	Measures  []Measure
	Stretches []Stretch
}

// Sums holds a total for each measure and name.
type Sums map[Measure]map[string]int64

// Add adds an amount to one total.
func (s Sums) Add(measure Measure, name string, amount int64) {
	if s[measure] == nil {
		s[measure] = map[string]int64{}
	}
	s[measure][name] += amount
}

// KeepUp rolls tallies up until ctx ends.
func KeepUp(ctx context.Context, store Store) {
	failing := false
	for tick := time.Tick(rollUpEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		err := store.RollUp(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			slog.Warn("the overview's figures were not rolled up", "error", err)
		}
		failing = err != nil
	}
}
