// Package backup moves a whole installation: into a file, out of one, and from
// SQLite to PostgreSQL. A backup holds a SQLite database, whichever kind it was
// taken from, and can be restored into either.
package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"sahayak/internal/store"
)

// Installation says where one is, or is to be.
type Installation struct {
	store.Config
	// Version is this program's.
	Version string
}

// Take writes a backup to a new file, beside any running servers. With the master
// key in it, the file alone opens everything.
func (in Installation) Take(ctx context.Context, path string, withKey bool) (err error) {
	if exists(path) {
		return fmt.Errorf("%s exists already: name a new file", path)
	}
	if err := in.requireDatabase(); err != nil {
		return err
	}
	db, err := store.Connect(in.Config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	if installed, err := db.Installed(ctx); err != nil || !installed {
		return cmp.Or(err, errors.New("the database holds no installation of Sahayak"))
	}
	return in.write(ctx, db, path, withKey)
}

// BackUpForMigration is a BeforeMigration. Its backup replaces any earlier one of the
// same schema, so a migration that fails at each restart does not fill the disk.
func (in Installation) BackUpForMigration(ctx context.Context, db *store.Database, schema int64) error {
	path := filepath.Join(filepath.Dir(in.Path), "backups", fmt.Sprintf("schema-%d.tar.gz", schema))
	slog.InfoContext(ctx, "backing up the database before its migration", "file", path)
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		// A key that the operator keeps off the disk stays off it.
		err = in.write(ctx, db, path, in.MasterKey == "")
	}
	if err != nil {
		return fmt.Errorf("nothing was changed, since the backup failed (if you have taken your own, pass --no-migration-backup): %w", err)
	}
	return nil
}

// write leaves at path a backup that has been checked, or else nothing new.
func (in Installation) write(ctx context.Context, db *store.Database, path string, withKey bool) (err error) {
	l := label{Manifest: Manifest{Format: format, Version: in.Version, TakenAt: time.Now().UTC().Truncate(time.Second)}}
	if withKey {
		if l.key, err = in.masterKey(ctx, db); err != nil {
			return err
		}
	}
	scratch, err := scratchIn(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	snapshot, archive := filepath.Join(scratch, databaseName), filepath.Join(scratch, "archive")
	if err := db.Snapshot(ctx, snapshot); err != nil {
		return fmt.Errorf("take a snapshot: %w", err)
	}
	if err := in.withFile(snapshot, func(db *store.Database) error { return db.Check(ctx) }); err != nil {
		return err
	}
	if err := packFile(ctx, archive, l, snapshot); err != nil {
		return err
	}
	if _, err := unpackFile(ctx, archive, io.Discard); err != nil {
		return fmt.Errorf("the backup does not read back: %w", err)
	}
	return publish(archive, path)
}

// masterKey returns the key that the server uses, having seen it open db.
func (in Installation) masterKey(ctx context.Context, db *store.Database) (string, error) {
	if err := db.CheckKey(ctx, in.MasterKey, in.MasterKeyFile); err != nil || in.MasterKey != "" {
		return in.MasterKey, err
	}
	key, err := os.ReadFile(in.MasterKeyFile)
	return string(key), err
}

// requireDatabase keeps a mistyped folder from becoming an empty database.
func (in Installation) requireDatabase() error {
	if in.URL == "" && !exists(in.Path) {
		return fmt.Errorf("there is no database in %s: name the server's folder with --data", filepath.Dir(in.Path))
	}
	return nil
}

// withFile opens a SQLite file other than the installation's own.
func (in Installation) withFile(path string, do func(*store.Database) error) error {
	db, err := store.Connect(store.Config{Path: path, Migrations: in.Migrations})
	if err != nil {
		return err
	}
	return errors.Join(do(db), db.Close())
}
