package apptest

import (
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"testing"
)

// Tables returns the rows of every table, sorted, each with all its columns as text.
func (s *Server) Tables(t testing.TB) map[string][]string {
	t.Helper()
	driver, source, list := "sqlite3", s.Config.DatabasePath(), "SELECT name FROM sqlite_schema WHERE type = 'table'"
	if s.Config.Database != "" {
		driver, source, list = "pgx", s.Config.Database, "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
	}
	db, err := sql.Open(driver, source)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	tables := map[string][]string{}
	names, err := rowsAsText(t, db, list)
	for _, name := range names {
		rows, tableErr := rowsAsText(t, db, "SELECT * FROM "+name)
		tables[name], err = rows, errors.Join(err, tableErr)
	}
	if err != nil {
		t.Fatal(err)
	}
	return tables
}

func rowsAsText(t testing.TB, db *sql.DB, query string) (lines []string, err error) {
	rows, err := db.QueryContext(t.Context(), query)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	values, targets := make([]sql.RawBytes, len(columns)), make([]any, len(columns))
	for i := range values {
		targets[i] = &values[i]
	}
	for err == nil && rows.Next() {
		err = rows.Scan(targets...)
		line := fmt.Sprintf("%s", values)
		lines = append(lines, line[1:len(line)-1])
	}
	slices.Sort(lines)
	return lines, errors.Join(err, rows.Err())
}
