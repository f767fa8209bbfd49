package main

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"

	"sahayak/internal/ident"
)

// underTraffic starts the lab, does it harm while customers and staff use it, and
// then reports on all that they were told.
func (l *lab) underTraffic(ctx context.Context, r *report, harm func(context.Context, *traffic) error) (*traffic, losses, error) {
	if err := l.start(ctx); err != nil {
		return nil, losses{}, err
	}
	t, running := l.startTraffic(ctx)
	err := t.awaitProgress(running)
	if err == nil {
		err = harm(running, t)
	}
	if err = errors.Join(err, t.stop()); err == nil {
		err = t.audit(ctx, r)
	}
	// A server that is stopped in good order commits what it has queued.
	for _, s := range l.servers {
		err = errors.Join(err, s.Load().Stop())
	}
	if err != nil {
		return nil, losses{}, err
	}
	runs, err := l.inspectDatabase(ctx, r)
	return t, t.answers.compare(runs), err
}

// inspectDatabase checks its integrity, and returns the ids of its runs in order.
func (l *lab) inspectDatabase(ctx context.Context, r *report) (runs []ident.ID, err error) {
	driver, source := "sqlite3", "file:"+filepath.Join(l.dir, "sahayak.db")+"?_cache_size=-200000"
	if l.postgres != nil {
		driver, source = "pgx", l.postgres.URL
	}
	db, err := sql.Open(driver, source)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	if l.postgres == nil {
		var verdict string
		if err := db.QueryRowContext(ctx, "PRAGMA integrity_check").Scan(&verdict); err != nil {
			return nil, err
		}
		r.check("The database passes `integrity_check`", verdict == "ok", "%.200q", verdict)
	}
	rows, err := db.QueryContext(ctx, "SELECT id FROM runs ORDER BY id")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var id int64
		if err := rows.Scan(&id); err != nil {
			return nil, err
		}
		runs = append(runs, ident.ID(id))
	}
	return runs, rows.Err()
}
