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
	"net/url"
	"os"
	"runtime"
	"time"

	"github.com/pressly/goose/v3"
	"gorm.io/driver/sqlite"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"sahayak/internal/fault"
	"sahayak/internal/live"
	"sahayak/internal/receipt"
	"sahayak/internal/secret"
	"sahayak/migrations"
)

// Config says where the database is.
type Config struct {
	Path string
	// MasterKey is used if it is set, and MasterKeyFile otherwise.
	MasterKey, MasterKeyFile string
	Notices                  live.Bus
	Now                      func() time.Time
}

// Store is an open database.
type Store struct {
	// SQLite takes one writer at a time, so writer has one connection.
	writer, reader *gorm.DB
	vault          *secret.Vault
	signer         receipt.Signer
	notices        live.Bus
	now            func() time.Time

	turns   *queue
	inserts preparedInserts
	numbers ticketNumbers
	outbox  outbox
}

// Open creates or migrates the database and unlocks its secrets.
func Open(ctx context.Context, config Config) (_ *Store, err error) {
	s := &Store{notices: config.Notices, now: config.Now}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.closePools())
		}
	}()
	// SQLite gives its side files the permissions of the database.
	file, err := os.OpenFile(config.Path, os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if err := file.Close(); err != nil {
		return nil, err
	}
	if s.writer, err = connect(config.Path, "_journal_mode=WAL&_synchronous=FULL&_txlock=immediate&_cache_size=-8000", 1); err != nil {
		return nil, err
	}
	// A longer log is checkpointed less often, and each insert's own undo journal
	// needs no file.
	if err := s.writer.Exec("PRAGMA wal_autocheckpoint = 4000; PRAGMA temp_store = memory").Error; err != nil {
		return nil, err
	}
	if err := s.migrate(ctx); err != nil {
		return nil, fmt.Errorf("migrate %s: %w", config.Path, err)
	}
	if err := s.outbox.open(ctx, s.writer); err != nil {
		return nil, fmt.Errorf("prepare the job queue in %s: %w", config.Path, err)
	}
	if s.reader, err = connect(config.Path, "_query_only=true&_cache_size=-1000", max(4, runtime.GOMAXPROCS(0))); err != nil {
		return nil, err
	}
	if s.vault, err = secret.Unlock(ctx, s, config.MasterKey, config.MasterKeyFile); err != nil {
		return nil, err
	}
	s.signer = receipt.NewSigner(s.vault.Derive("receipts"))
	s.inserts.statements = map[string]*sql.Stmt{}
	s.turns = startQueue(s.commitTurns)
	return s, nil
}

// Close commits the queued turns and closes the database.
func (s *Store) Close() error { return errors.Join(s.turns.close(), s.closePools()) }

func connect(path, options string, connections int) (*gorm.DB, error) {
	dsn := "file:" + (&url.URL{Path: path}).EscapedPath() + "?_busy_timeout=10000&_foreign_keys=true&_stmt_cache_size=64&" + options
	db, err := gorm.Open(sqlite.Open(dsn), &gorm.Config{
		Logger:                 logger.Discard, // it would print bound values
		SkipDefaultTransaction: true,
		TranslateError:         true,
		CreateBatchSize:        500, // SQLite binds at most 32,766 values
	})
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	pool, err := db.DB()
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return db, nil
}

func (s *Store) migrate(ctx context.Context) error {
	pool, err := s.writer.DB()
	if err != nil {
		return err
	}
	files, err := fs.Sub(migrations.Files, "sqlite")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, pool, files)
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err == nil && stored > known {
		return fmt.Errorf("a newer version of Sahayak made this database (schema %d; this one knows %d)", stored, known)
	}
	_, err = provider.Up(ctx)
	return err
}

func (s *Store) closePools() error {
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

// write runs change in a transaction, which must not wait on the network.
func (s *Store) write(ctx context.Context, change func(tx *gorm.DB) error) error {
	return s.writer.WithContext(context.WithoutCancel(ctx)).Transaction(change)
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

// unavailable logs a failed write, and returns what the caller is told of it.
func unavailable(err error) error {
	slog.Error("a write failed", "error", err)
	return errNotStored
}
