package store

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"log/slog"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/rivermigrate"
	"gorm.io/gorm"

	"sahayak/migrations"
)

// migrate brings the schema up to date, after the backup that config asks for.
func (d *Database) migrate(ctx context.Context, config Config) error {
	stored, known, behind, err := d.behind(ctx)
	if err != nil || !behind {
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
		if stored, _, behind, err = d.behind(ctx); err != nil || !behind {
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

// behind is versions, and reports whether the product's tables or River's need migrating.
func (d *Database) behind(ctx context.Context) (stored, known int64, behind bool, err error) {
	if stored, known, err = d.versions(d.s.read(ctx)); err != nil || stored < known {
		return stored, known, true, err
	}
	jobs, err := d.jobMigrator()
	if err != nil {
		return 0, 0, false, err
	}
	storedJobs, err := lastVersion(d.s.read(ctx), "river_migration", "version")
	knownJobs := int64(len(jobs.AllVersions()))
	if err == nil {
		err = refuseNewer("job queue", storedJobs, knownJobs)
	}
	return stored, known, storedJobs < knownJobs, err
}

// migrateTo takes the product's tables to a version, and River's to their latest.
func (d *Database) migrateTo(ctx context.Context, version int64) error {
	migrator, err := d.migrator()
	if err != nil {
		return err
	}
	if _, err := migrator.UpTo(ctx, version); err != nil {
		return err
	}
	jobs, err := d.jobMigrator()
	if err == nil {
		_, err = jobs.Migrate(ctx, rivermigrate.DirectionUp, nil)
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
	if stored, err = lastVersion(db, goose.DefaultTablename, "version_id"); err != nil {
		return 0, known, err
	}
	return stored, known, refuseNewer("schema", stored, known)
}

// lastVersion reads a migrator's table itself. Asking goose would create the
// table, in a database that may not be ours.
func lastVersion(db *gorm.DB, table, column string) (version int64, err error) {
	if found, err := hasTable(db, table); err != nil || !found {
		return 0, err
	}
	err = db.Table(table).Select("COALESCE(MAX(" + column + "), 0)").Scan(&version).Error
	return version, err
}

func refuseNewer(part string, stored, known int64) error {
	if stored <= known {
		return nil
	}
	return fmt.Errorf("a newer version of Sahayak made this database (%s %d; this one knows %d): "+
		"run that version, or restore a backup from before the upgrade", part, stored, known)
}

func (d *Database) jobMigrator() (*rivermigrate.Migrator[*sql.Tx], error) {
	pool, err := d.s.writer.DB()
	if err != nil {
		return nil, err
	}
	return rivermigrate.New(d.s.dialect.jobs(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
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
