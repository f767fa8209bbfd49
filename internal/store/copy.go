package store

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gorm.io/gorm"

	"sahayak/internal/webhook"
)

// Copied says how many rows of a table were copied.
type Copied struct {
	Table string
	Rows  int64
}

// CopyTo copies the database, as it is at one instant, into an empty one of the
// other kind. It reads each table back to compare it, and then lets accept, if
// set, look at the whole. Only then does it commit: after any failure the target
// is still empty.
func (d *Database) CopyTo(ctx context.Context, target *Database, accept func(*Database) error) (copied []Copied, err error) {
	// A server that starts on the target meanwhile waits, and then finds the copy.
	unlock, err := target.s.Lock(ctx, startLock)
	if err != nil {
		return nil, err
	}
	defer unlock()
	err = d.s.snapshot(ctx, func(from *gorm.DB) error {
		version, _, err := d.versions(from)
		if err != nil {
			return err
		}
		if err := target.prepare(ctx, version); err != nil {
			return err
		}
		return target.s.writer.WithContext(ctx).Transaction(func(to *gorm.DB) error {
			if copied, err = copyTables(from, to, target.s.dialect); err != nil {
				return err
			}
			if err := target.s.outbox.requeue(to); err != nil || accept == nil {
				return err
			}
			return accept(&Database{s: &Store{dialect: target.s.dialect, reader: to}})
		})
	})
	return copied, err
}

// prepare gives an empty database the schema of a version.
func (d *Database) prepare(ctx context.Context, version int64) error {
	stored, _, err := d.versions(d.s.read(ctx))
	if err != nil {
		return err
	}
	installed, err := d.Installed(ctx)
	if err != nil {
		return err
	}
	tables, err := d.s.read(ctx).Migrator().GetTables()
	if err != nil {
		return err
	}
	switch {
	case installed:
		return errors.New("the target database already holds an installation: name an empty one")
	case stored > version || stored == 0 && slices.ContainsFunc(tables, isData):
		return errors.New("the target database already has tables: name an empty one")
	}
	if err := d.migrateTo(ctx, version); err != nil {
		return err
	}
	return d.s.outbox.open(ctx, d.s.writer, d.s.dialect)
}

func copyTables(from, to *gorm.DB, target *dialect) (copied []Copied, err error) {
	inSQLite := to
	if target != &sqliteDialect {
		inSQLite = from
	}
	tables, err := listTables(inSQLite)
	if err != nil {
		return nil, err
	}
	for _, t := range tables {
		sum, err := t.copy(from, to, target)
		if err != nil {
			return nil, fmt.Errorf("copy the table %s: %w", t.name, err)
		}
		copied = append(copied, Copied{t.name, sum.rows})
	}
	return copied, nil
}

// requeue makes a job for each delivery that is still to be sent. River's own
// tables differ between the databases, and the delivery is the record.
func (o *outbox) requeue(tx *gorm.DB) error {
	var pending []deliveryRow
	return tx.Select("id", "replays").Where("status = ?", webhook.Pending).
		FindInBatches(&pending, 500, func(*gorm.DB, int) error { return o.enqueue(tx, pending...) }).Error
}
