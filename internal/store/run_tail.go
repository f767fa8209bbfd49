package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"sahayak/internal/ident"
	"sahayak/internal/run"
)

// A run has its id from when it starts, so a slow one is logged behind newer ones,
// where a reader who goes by id has already been. Such a run gets a second, later
// id, its arrival. Any other arrives at its own id, and costs nothing.
const (
	lateAfter = 500 * time.Millisecond
	// tailDelay leaves time for a commit, and for the clock, of another server.
	tailDelay = lateAfter + 250*time.Millisecond
	tailPage  = 1000
)

type lateRunRow struct {
	Arrival ident.ID `gorm:"primaryKey;autoIncrement:false"`
	RunID   ident.ID
}

func (lateRunRow) TableName() string { return "late_runs" }

func noteLateRuns(tx *gorm.DB, runs []runRow) error {
	var late []lateRunRow
	due := ident.At(time.Now().Add(-lateAfter))
	for i := range runs {
		if runs[i].ID < due {
			late = append(late, lateRunRow{ident.New(), runs[i].ID})
		}
	}
	return insert(tx, late)
}

// Tail returns the runs that match of a page of those logged from a point on, in
// order of arrival. From 0 it only finds the log's end.
func (s *Store) Tail(ctx context.Context, from ident.ID, filter run.Filter) (run.Tail, error) {
	end := ident.At(time.Now().Add(-tailDelay))
	tail := run.Tail{Items: []run.Run{}, Next: max(from, end)}
	// Once the commit under way is over, nothing more can arrive before end.
	if err := s.turns.await(nil); err != nil || from == 0 {
		return tail, err
	}
	var arrivals []lateRunRow
	err := s.read(ctx).Raw(`SELECT id AS arrival, id AS run_id FROM runs
			WHERE id >= ? AND id < ? AND NOT EXISTS (SELECT 1 FROM late_runs WHERE late_runs.run_id = runs.id)
		UNION ALL SELECT arrival, run_id FROM late_runs WHERE arrival >= ? AND arrival < ?
		ORDER BY arrival LIMIT ?`, from, end, from, end, tailPage+1).Scan(&arrivals).Error
	if err != nil || len(arrivals) == 0 {
		return tail, err
	}
	if tail.More = len(arrivals) > tailPage; tail.More {
		arrivals, tail.Next = arrivals[:tailPage], arrivals[tailPage].Arrival
	}
	ids, order := make([]ident.ID, len(arrivals)), map[ident.ID]int{}
	for i, a := range arrivals {
		ids[i], order[a.RunID] = a.RunID, i
	}
	tail.Items, err = s.findRuns(ctx, s.filterRuns(ctx, filter).Where("id IN ?", ids))
	slices.SortFunc(tail.Items, func(a, b run.Run) int { return cmp.Compare(order[a.ID], order[b.ID]) })
	return tail, err
}
