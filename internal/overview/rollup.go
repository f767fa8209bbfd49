package overview

import (
	"context"
	"log/slog"
	"time"

	"sahayak/internal/ident"
)

const (
	// settling outlasts the slowest turn. A run gets its id before its tools are
	// called, so until then an earlier id may still be stored.
	settling = 5 * time.Minute
	// rollUpBatch bounds the memory of a roll-up, and how long it holds the writer.
	rollUpBatch = 2000
	rollUpEvery = 15 * time.Second
)

// Store keeps the tallies, and a watermark: the id of the last run that they include.
type Store interface {
	Watermark(ctx context.Context) (ident.ID, error)
	// LastRun returns the id of the last run of any kind before an id, or 0.
	LastRun(ctx context.Context, before ident.ID) (ident.ID, error)
	// Turns returns the first chat runs between two ids, which it leaves out, oldest first.
	Turns(ctx context.Context, after, before ident.ID, limit int) ([]Turn, error)
	// AddTallies also moves the watermark. It does nothing unless that is still at from.
	AddTallies(ctx context.Context, tallies Tallies, from, to ident.ID) error
	// SumTallies answers each question, and gives the watermark, as of one moment.
	// agents is nil for all agents.
	SumTallies(ctx context.Context, agents []string, questions []Question) ([]Sums, ident.ID, error)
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

// KeepUp tallies runs as they settle, until ctx ends. Several servers may do so at once.
func KeepUp(ctx context.Context, store Store) {
	for tick := time.Tick(rollUpEvery); ; {
		if err := RollUp(ctx, store, time.Now().Add(-settling)); err != nil && ctx.Err() == nil {
			slog.Warn("the overview's figures were not brought up to date", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
	}
}

// RollUp tallies the runs before an instant, which must all have been stored.
func RollUp(ctx context.Context, store Store, until time.Time) error {
	// The watermark also passes the runs that are not chats, so that none is read twice.
	last, err := store.LastRun(ctx, ident.At(until))
	if err != nil {
		return err
	}
	for {
		watermark, err := store.Watermark(ctx)
		if err != nil || watermark >= last {
			return err
		}
		turns, err := store.Turns(ctx, watermark, last+1, rollUpBatch)
		if err != nil {
			return err
		}
		through := last
		if len(turns) == rollUpBatch {
			through = turns[rollUpBatch-1].ID
		}
		if err := store.AddTallies(ctx, tally(turns), watermark, through); err != nil {
			return err
		}
	}
}
