package store

import (
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	"gorm.io/gorm"

	"sahayak/migrations"
)

// migrate brings the schema up to date, after the backup that config asks for.
func (d *Database) migrate(ctx context.Context, config Config) error {
	stored, known, err := d.versions(d.s.read(ctx))
	if err != nil || stored == known {
		return err
	}
	if stored == 0 {
		return d.migrateTo(ctx, known)
	}
	if !d.s.Shared() {
		// Store.Lock does not reach other processes on SQLite.
		lock := flock.New(config.Path + ".lock")
		if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
			return err
		}
		defer lock.Close()
		if stored, _, err = d.versions(d.s.read(ctx)); err != nil || stored == known {
			return err
		}
	}
	installed, err := d.Installed(ctx)
	if err == nil && installed && config.BeforeMigration != nil {
		err = config.BeforeMigration(ctx, d, stored)
	}
	if err != nil {
		return err
	}
	slog.InfoContext(ctx, "migrating the database", "from", stored, "to", known)
	return d.migrateTo(ctx, known)
}

func (d *Database) migrateTo(ctx context.Context, version int64) error {
	migrator, err := d.migrator()
	if err == nil {
		_, err = migrator.UpTo(ctx, version)
	}
	return err
}

// versions returns the schema that db sees, 0 for none, and the latest that this
// program knows. It refuses a database that is ahead of the program.
func (d *Database) versions(db *gorm.DB) (stored, known int64, err error) {
	migrator, err := d.migrator()
	if err != nil {
		return 0, 0, err
	}
	sources := migrator.ListSources()
	known = sources[len(sources)-1].Version
	// Asking goose would create its table, in a database that may not be ours.
	if found, err := hasTable(db, goose.DefaultTablename); err != nil || !found {
		return 0, known, err
	}
	err = db.Table(goose.DefaultTablename).Select("COALESCE(MAX(version_id), 0)").Scan(&stored).Error
	if err == nil && stored > known {
		err = fmt.Errorf("a newer version of Sahayak made this database (schema %d; this one knows %d): "+
			"run that version, or restore a backup from before the upgrade", stored, known)
	}
	return stored, known, err
}

func (d *Database) migrator() (*goose.Provider, error) {
	pool, err := d.s.writer.DB()
	if err != nil {
		return nil, err
	}
	all := d.migrations
	if all == nil {
		all = migrations.Files
	}
	files, err := fs.Sub(all, d.s.dialect.name)
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(d.s.dialect.goose, pool, files)
}
