package store

import (
	"context"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"sahayak/internal/ident"
	"sahayak/internal/webhook"
)

const probeName = "probed"

// Probe fails unless the database takes a write and answers a read.
func (s *Store) Probe(ctx context.Context) error {
	// A full disk may still have room for the probe's one row.
	if s.turns.failing.Load() {
		return errNotStored
	}
	// The value changes, or SQLite would write nothing.
	row := installationRow{probeName, []byte(ident.New().String())}
	err := s.write(ctx, func(tx *gorm.DB) error { return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&row).Error })
	if err == nil {
		_, err = s.fact(ctx, probeName)
	}
	return err
}

// WriteQueue implements metrics.Database.
func (s *Store) WriteQueue() (depth int, failures int64) {
	return len(s.turns.jobs), s.turns.failures.Load()
}

// PendingDeliveries implements metrics.Database.
func (s *Store) PendingDeliveries(ctx context.Context) (count int64, longest time.Duration, err error) {
	// Naming the endpoints lets the index skip all that has been delivered.
	const query = `SELECT COUNT(*), COALESCE(MIN(id), 0) FROM webhook_deliveries
		WHERE endpoint_id IN (SELECT id FROM webhooks) AND status = ?`
	var oldest ident.ID
	if err := s.read(ctx).Raw(query, webhook.Pending).Row().Scan(&count, &oldest); err != nil || count == 0 {
		return 0, 0, err
	}
	return count, time.Since(oldest.Time()), nil
}
