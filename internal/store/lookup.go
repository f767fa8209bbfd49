package store

import (
	"context"
	"database/sql"
	"errors"
)

// The reads that every turn makes go straight to the connection pool: they find
// a row or two by an index, in less time than GORM takes to build the statement
// or the driver to watch a context.

// lookup scans one row, and reports whether there was one.
func (s *Store) lookup(query string, values []any, into ...any) (found bool, err error) {
	err = s.reader.ConnPool.QueryRowContext(context.Background(), s.dialect.bind(query), values...).Scan(into...)
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, err
}

// lookupAll scans each row with scan.
func lookupAll[T any](s *Store, query string, values []any, scan func(*sql.Rows, *T) error) ([]T, error) {
	rows, err := s.reader.ConnPool.QueryContext(context.Background(), s.dialect.bind(query), values...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var items []T
	for rows.Next() {
		var item T
		if err := scan(rows, &item); err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, rows.Err()
}
