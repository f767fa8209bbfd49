package main

import (
	"context"

	_ "github.com/jackc/pgx/v5/stdlib" // inspectDatabase reads the database itself

	"sahayak/internal/store/pgtest"
)

// onPostgres gives a scenario two servers, which share a cluster of its own.
func onPostgres(run scenario) scenario {
	return func(ctx context.Context, l *lab, r *report) (err error) {
		if l.postgres, err = pgtest.NewCluster(); err != nil {
			return err
		}
		l.onClose(l.postgres.Close)
		l.env = []string{"SAHAYAK_DATABASE=" + l.postgres.URL, "SAHAYAK_MASTER_KEY=" + masterKey}
		return run(ctx, l, r)
	}
}

const masterKey = "fault-run-master-key-0123456789abcdef"

// restartDatabase crashes PostgreSQL, so that it has to recover when it starts again.
func restartDatabase(ctx context.Context, l *lab, r *report) error {
	return outage(ctx, l, r, "PostgreSQL stopped at once", l.postgres.Crash, l.postgres.Start)
}
