// Package store keeps everything in the database. It is the only package that
// knows GORM; the others name what they need as small interfaces.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"sahayak/internal/fault"
	"sahayak/internal/keylock"
	"sahayak/internal/live"
	"sahayak/internal/receipt"
	"sahayak/internal/secret"
)

// Config says where the database is.
type Config struct {
	// URL names a PostgreSQL database. Without it, Path is a SQLite file.
	URL, Path string
	// MasterKey is used if it is set, and MasterKeyFile otherwise.
	MasterKey, MasterKeyFile string
	Notices                  live.Bus
	Now                      func() time.Time
	// BeforeMigration, if set, is called once before an installation's schema changes.
	// If it fails, the schema stays as it is.
	BeforeMigration func(ctx context.Context, db *Database, schema int64) error
	// Migrations takes the place of this version's, in a test of an upgrade.
	Migrations fs.FS
}

// startLock is held by whoever is setting the database up.
const startLock = "start"

// Store is an open database.
type Store struct {
	dialect *dialect
	// peers is nil unless the database is shared.
	peers          *peers
	writer, reader *gorm.DB
	vault          *secret.Vault
	signer         receipt.Signer
	notices        live.Bus
	now            func() time.Time

	turns   *queue
	inserts preparedInserts
	numbers ticketNumbers
	outbox  outbox
	locks   keylock.Map
}

// Open creates or migrates the database and unlocks its secrets.
func Open(ctx context.Context, config Config) (_ *Store, err error) {
	s := &Store{notices: config.Notices, now: config.Now}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.closePools())
		}
	}()
	if err := s.connect(config); err != nil {
		return nil, err
	}
	// Of servers that start together, one sets things up and the rest find it done.
	unlock, err := s.Lock(ctx, startLock)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := (&Database{s, config.Migrations}).migrate(ctx, config); err != nil {
		return nil, fmt.Errorf("migrate the database: %w", err)
	}
	if err := s.outbox.open(ctx, s.writer, s.dialect); err != nil {
		return nil, fmt.Errorf("prepare the job queue: %w", err)
	}
	if s.vault, err = secret.Unlock(ctx, s, config.MasterKey, config.MasterKeyFile); err != nil {
		return nil, err
	}
	s.signer = signerOf(s.vault)
	s.turns = startQueue(s.commitTurns)
	s.turns.alwaysWait = s.dialect.shared
	return s, nil
}

// Close commits the queued turns and closes the database.
func (s *Store) Close() error { return errors.Join(s.turns.close(), s.closePools()) }

// Shared reports whether other servers may be using the database, as on PostgreSQL.
func (s *Store) Shared() bool { return s.dialect.shared }

func (s *Store) connect(config Config) error {
	if config.URL != "" {
		return s.connectPostgres(config.URL)
	}
	return s.connectSQLite(config.Path)
}

func openPool(dialector gorm.Dialector, connections int) (*gorm.DB, error) {
	db, err := gorm.Open(dialector, &gorm.Config{
		Logger:                 logger.Discard, // it would print bound values
		SkipDefaultTransaction: true,
		TranslateError:         true,
		CreateBatchSize:        500, // SQLite binds at most 32,766 values
	})
	if err != nil {
		return nil, err
	}
	pool, err := db.DB()
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return db, nil
}

func (s *Store) closePools() error {
	if s.peers != nil {
		defer s.peers.close()
	}
	var errs []error
	for _, db := range []*gorm.DB{s.reader, s.writer} {
		if db == nil {
			continue
		}
		pool, err := db.DB()
		if err == nil {
			err = pool.Close()
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// read is for queries that may be worth cancelling.
func (s *Store) read(ctx context.Context) *gorm.DB { return s.reader.WithContext(ctx) }

// write runs change in a transaction, which must not wait on the network. Writes
// take turns, across servers too, so what change reads still holds when it commits.
// Only new runs may appear meanwhile.
func (s *Store) write(ctx context.Context, change func(tx *gorm.DB) error) error {
	return s.transact(ctx, func(tx *gorm.DB) error {
		if err := s.dialect.takeTurn(tx); err != nil {
			return err
		}
		return change(tx)
	})
}

// transact is write for a caller that takes its turn later, or needs none.
func (s *Store) transact(ctx context.Context, change func(tx *gorm.DB) error) error {
	err := s.writer.WithContext(context.WithoutCancel(ctx)).Transaction(change, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	return explainSQLite(err)
}

// snapshot runs queries that must all see the database at one instant.
func (s *Store) snapshot(ctx context.Context, queries func(tx *gorm.DB) error) error {
	return s.read(ctx).Transaction(queries, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
}

// orNotFound words GORM's error for a missing row.
func orNotFound(err error, kind, id string) error {
	if errors.Is(err, gorm.ErrRecordNotFound) {
		return fault.NotFound(kind, id)
	}
	return err
}

// touched turns a statement that changed no row into missing.
func touched(result *gorm.DB, missing error) error {
	if result.Error == nil && result.RowsAffected == 0 {
		return missing
	}
	return result.Error
}

// convert maps rows to domain values, or back. It never returns nil.
func convert[From, To any](items []From, to func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = to(item)
	}
	return converted
}

// distinct keeps the first row of each key. PostgreSQL refuses an upsert that
// names one row twice.
func distinct[Row any, Key comparable](rows []Row, key func(Row) Key) []Row {
	seen := make(map[Key]bool, len(rows))
	kept := make([]Row, 0, len(rows))
	for _, row := range rows {
		if k := key(row); !seen[k] {
			seen[k], kept = true, append(kept, row)
		}
	}
	return kept
}

// unavailable logs a failed write, and returns what the caller is told of it.
func unavailable(err error) error {
	slog.Error("a write failed", "error", err)
	return errNotStored
}
