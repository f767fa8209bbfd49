package store

import (
	"context"
	"time"

	"gorm.io/gorm"

	"sahayak/internal/ident"
	"sahayak/internal/live"
	"sahayak/internal/run"
)

// renewEvery spares most requests of a run a write.
const renewEvery = time.Minute

type openRunRow struct {
	Session, Label []byte
	RunID          ident.ID
	ExpiresAt      time.Time
}

func (openRunRow) TableName() string { return "open_runs" }

// JoinRun implements mcp.Store.
func (s *Store) JoinRun(ctx context.Context, session, label string, idle time.Duration, begin func() *run.Run) (id ident.ID, err error) {
	const own = "session = ? AND label = ?"
	now := s.now().UTC()
	row := openRunRow{Session: s.vault.Hash(session), Label: s.vault.Hash("label\x00" + label), ExpiresAt: now.Add(idle)}
	fresh := []any{row.Session, row.Label, row.ExpiresAt.Add(-renewEvery)}
	if found, err := s.lookup("SELECT run_id FROM open_runs WHERE "+own+" AND expires_at > ?", fresh, &id); found || err != nil {
		return id, err
	}
	defer s.notices.Publish(live.Runs)
	err = s.write(ctx, func(tx *gorm.DB) error {
		if err := endRuns(tx, own+" AND expires_at <= ?", row.Session, row.Label, now); err != nil {
			return err
		}
		renewed := tx.Raw("UPDATE open_runs SET expires_at = ? WHERE "+own+" RETURNING run_id", row.ExpiresAt, row.Session, row.Label)
		if err := renewed.Scan(&row.RunID).Error; err != nil || row.RunID != 0 {
			return err
		}
		started := detailedRow(begin())
		if err := tx.Create(&started).Error; err != nil {
			return err
		}
		row.RunID = started.ID
		return tx.Create(&row).Error
	})
	return row.RunID, err
}

// EndRuns implements mcp.Store.
func (s *Store) EndRuns(ctx context.Context, session string) error {
	return s.endRunsNow(ctx, "session = ?", s.vault.Hash(session))
}

// EndAllRuns implements mcp.Store.
func (s *Store) EndAllRuns(ctx context.Context) error { return s.endRunsNow(ctx, "TRUE") }

func (s *Store) endRunsNow(ctx context.Context, condition string, values ...any) error {
	defer s.notices.Publish(live.Runs)
	return s.write(ctx, func(tx *gorm.DB) error { return endRuns(tx, condition, values...) })
}

// endRuns gives the open runs that meet a condition their last event.
func endRuns(tx *gorm.DB, condition string, values ...any) error {
	var ended []ident.ID
	if err := tx.Raw("DELETE FROM open_runs WHERE "+condition+" RETURNING run_id", values...).Scan(&ended).Error; err != nil {
		return err
	}
	return insert(tx, convert(ended, func(id ident.ID) runEventRow {
		return runEventRow{ident.New(), id, run.NewEvent(id, run.Completed, struct{}{})}
	}))
}
