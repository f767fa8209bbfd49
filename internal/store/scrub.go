package store

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"
)

// Scrub implements privacy.Store. SQLite has zeroed the deleted rows, but its
// write-ahead log holds their pages as they were until it is emptied, which any
// reader prevents. PostgreSQL offers no such thing.
func (s *Store) Scrub(ctx context.Context) (emptied bool, err error) {
	if s.dialect != &sqliteDialect {
		return false, nil
	}
	const attempts = 10
	for range attempts {
		if emptied, err = s.emptyLog(ctx); emptied || err != nil {
			break
		}
		time.Sleep(200 * time.Millisecond)
	}
	return emptied, err
}

// emptyLog waits only briefly for readers, since it keeps the writer meanwhile.
func (s *Store) emptyLog(ctx context.Context) (bool, error) {
	var outcome struct{ Busy bool }
	err := s.writer.WithContext(ctx).Connection(func(conn *gorm.DB) error {
		conn = conn.Session(&gorm.Session{})
		return errors.Join(
			conn.Exec("PRAGMA busy_timeout = 50").Error,
			conn.Raw("PRAGMA wal_checkpoint(TRUNCATE)").Scan(&outcome).Error,
			conn.Exec("PRAGMA busy_timeout = "+busyMilliseconds).Error)
	})
	return err == nil && !outcome.Busy, err
}
