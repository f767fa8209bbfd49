package store

import (
	"context"
	"database/sql"
	"math/bits"
	"strings"

	"gorm.io/gorm"
)

// insert adds rows in statements of a few fixed sizes, so that the same few
// statements recur whatever the batch.
func insert[Row any](tx *gorm.DB, rows []Row) error {
	const largest = 64
	for len(rows) > 0 {
		size := min(1<<(bits.Len(uint(len(rows)))-1), largest)
		if err := tx.Create(rows[:size]).Error; err != nil {
			return err
		}
		rows = rows[size:]
	}
	return nil
}

// preparedInserts keeps the write queue's INSERT statements compiled, which
// nothing else does: the driver caches no write while foreign keys are on, and
// GORM prepares anew in each transaction. Only the queue's goroutine uses it.
type preparedInserts struct {
	// A statement is nil from when it is first seen until the transaction ends,
	// since preparing needs the connection that the transaction holds. The map is
	// nil where the driver does all this itself.
	statements map[string]*sql.Stmt
}

// transact is Store.transact, with the inserts prepared.
func (p *preparedInserts) transact(s *Store, change func(tx *gorm.DB) error) error {
	ctx := context.Background()
	if p.statements == nil {
		return s.transact(ctx, change)
	}
	err := s.transact(ctx, func(tx *gorm.DB) error {
		tx = tx.WithContext(ctx)
		tx.Statement.ConnPool = preparingTx{sqlTx(tx), p}
		return change(tx)
	})
	for query, statement := range p.statements {
		if statement == nil && err == nil {
			p.statements[query], _ = s.writer.ConnPool.PrepareContext(ctx, query) // or it stays unprepared
		}
	}
	return err
}

type preparingTx struct {
	*sql.Tx
	inserts *preparedInserts
}

func (t preparingTx) ExecContext(ctx context.Context, query string, values ...any) (sql.Result, error) {
	const maxStatements = 128
	known := t.inserts.statements
	if statement := known[query]; statement != nil {
		return t.StmtContext(ctx, statement).ExecContext(ctx, values...)
	}
	if strings.HasPrefix(query, "INSERT") && len(known) < maxStatements {
		known[query] = nil
	}
	return t.Tx.ExecContext(ctx, query, values...)
}

// sqlTx returns the transaction beneath tx, for libraries that join it.
func sqlTx(tx *gorm.DB) *sql.Tx {
	if preparing, ok := tx.Statement.ConnPool.(preparingTx); ok {
		return preparing.Tx
	}
	return tx.Statement.ConnPool.(*sql.Tx)
}
