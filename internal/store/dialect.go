package store

import (
	"context"
	"database/sql"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver"
	"gorm.io/gorm"
)

// dialect is all that differs between SQLite and PostgreSQL once they are
// connected. Every query is written once, for both.
type dialect struct {
	// name is also the folder of its migrations.
	name  string
	goose goose.Dialect
	jobs  func(*sql.DB) riverdriver.Driver[*sql.Tx]
	// shared means that other servers may be using the database.
	shared bool

	// rowID is the hidden column that addresses a row.
	rowID string
	// unindexed goes before a column to keep a search off that column's index.
	unindexed string
	// like matches a pattern, ignoring the case of ASCII letters.
	like string
	// bind words the ? of a query that does not go through GORM.
	bind func(query string) string

	// takeTurn waits until no other transaction that has called it is open.
	takeTurn func(tx *gorm.DB) error
}

// Lock waits until nobody else holds the name, on this server or another. A
// server that dies, or loses the database, lets go.
func (s *Store) Lock(ctx context.Context, name string) (unlock func(), err error) {
	unlockHere, err := s.locks.Lock(ctx, name)
	if err != nil || s.peers == nil {
		return unlockHere, err
	}
	unlockThere, err := s.peers.session.lock(ctx, name)
	if err != nil {
		unlockHere()
		return nil, err
	}
	return func() { unlockThere(); unlockHere() }, nil
}
