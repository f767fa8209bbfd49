package store

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"sahayak/internal/gate"
	"sahayak/internal/ident"
	"sahayak/internal/run"
)

type runEventRow struct {
	ID    ident.ID `gorm:"primaryKey;autoIncrement:false"`
	RunID ident.ID
	Body  run.Event `gorm:"serializer:json"`
}

func (runEventRow) TableName() string { return "run_events" }

// AddEvents queues events of runs, and does not wait for their commit.
func (s *Store) AddEvents(_ context.Context, events ...run.Event) error {
	rows := make([]runEventRow, len(events))
	for i, e := range events {
		rows[i] = runEventRow{ident.New(), e.RunID, e}
	}
	add := func(tx *gorm.DB) error { return tx.CreateInBatches(rows, 1000).Error }
	return s.turns.append(&encodedTurn{run: runRow{ConversationID: ident.New().String()}, change: add}, false)
}

// RunEvents returns a run's latest stored events, oldest first.
func (s *Store) RunEvents(ctx context.Context, runID ident.ID, limit int) ([]run.Event, error) {
	if err := s.turns.flush(); err != nil {
		return nil, err
	}
	events, err := decodeColumn[run.Event](s.read(ctx).Model(&runEventRow{}).Where("run_id = ?", runID).Order("id DESC").Limit(limit), "body")
	slices.Reverse(events)
	return events, err
}

// UncollectedCall implements gate.Store.
func (s *Store) UncollectedCall(_ context.Context, identity string) (id ident.ID, err error) {
	const query = "SELECT CASE WHEN collected THEN 0 ELSE id END FROM calls WHERE identity = ? ORDER BY id DESC LIMIT 1"
	_, err = s.lookup(query, []any{s.vault.Hash("call\x00" + identity)}, &id)
	return id, err
}

// CollectCall implements gate.Store.
func (s *Store) CollectCall(ctx context.Context, id ident.ID) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		return touched(tx.Exec("UPDATE calls SET collected = TRUE WHERE id = ? AND NOT collected", id), gate.ErrMoved)
	})
}
