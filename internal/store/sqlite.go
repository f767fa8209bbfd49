package store

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"runtime"

	"github.com/mattn/go-sqlite3"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"gorm.io/driver/sqlite"
	"gorm.io/gorm"
)

// busyMilliseconds is how long a connection waits for another's lock.
const busyMilliseconds = "10000"

var sqliteDialect = dialect{
	name:      "sqlite",
	goose:     goose.DialectSQLite3,
	jobs:      func(pool *sql.DB) riverdriver.Driver[*sql.Tx] { return riversqlite.New(pool) },
	rowID:     "rowid",
	unindexed: "+",
	like:      "LIKE",
	bind:      func(query string) string { return query },
	takeTurn:  func(*gorm.DB) error { return nil }, // BEGIN IMMEDIATE has done so
}

func (s *Store) connectSQLite(path string) error {
	s.dialect, s.inserts.statements = &sqliteDialect, map[string]*sql.Stmt{}
	// SQLite gives its side files the permissions of the database.
	file, err := os.OpenFile(path, os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	// SQLite takes one writer at a time, so the writer has one connection. It
	// overwrites what it deletes.
	if s.writer, err = connect(path, "_journal_mode=WAL&_synchronous=FULL&_txlock=immediate&_secure_delete=true&_cache_size=-8000", 1); err != nil {
		return err
	}
	// A longer log is checkpointed less often, and each insert's own undo journal
	// needs no file.
	if err := s.writer.Exec("PRAGMA wal_autocheckpoint = 4000; PRAGMA temp_store = memory").Error; err != nil {
		return err
	}
	s.reader, err = connect(path, "_query_only=true&_cache_size=-1000", max(4, runtime.GOMAXPROCS(0)))
	return err
}

func connect(path, options string, connections int) (*gorm.DB, error) {
	dsn := "file:" + (&url.URL{Path: path}).EscapedPath() + "?_busy_timeout=" + busyMilliseconds + "&_foreign_keys=true&_stmt_cache_size=64&" + options
	db, err := openPool(sqlite.Open(dsn), connections)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	return db, nil
}

// explainSQLite marks a failure of the disk, which may pass, as an outage.
func explainSQLite(err error) error {
	if failure, ok := errors.AsType[sqlite3.Error](err); ok {
		switch failure.Code {
		case sqlite3.ErrFull, sqlite3.ErrIoErr, sqlite3.ErrReadonly, sqlite3.ErrBusy:
			return fmt.Errorf("%w: %w", errNotStored, err)
		}
	}
	return err
}
