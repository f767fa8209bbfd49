package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"sahayak/internal/store"
)

// Restored describes a backup that has been restored.
type Restored struct {
	Manifest
	// KeyWritten is set if the backup's master key is now in the key file.
	KeyWritten bool
}

// Restore makes the installation from a backup. It overwrites nothing, and leaves
// no database unless the backup is whole and the master key opens it.
func (in Installation) Restore(ctx context.Context, path string) (r Restored, err error) {
	// SQLite would apply a log that another database has left behind.
	for _, suffix := range []string{"", "-wal", "-journal"} {
		if in.URL == "" && exists(in.Path+suffix) {
			return r, fmt.Errorf("%s exists: restore into a new folder, or stop the server and move its folder away", in.Path+suffix)
		}
	}
	dataDir := filepath.Dir(in.Path)
	if err := os.MkdirAll(dataDir, 0o700); err != nil {
		return r, err
	}
	scratch, err := scratchIn(dataDir)
	if err != nil {
		return r, err
	}
	defer os.RemoveAll(scratch)

	var l label
	unpacked, keyFile := filepath.Join(scratch, databaseName), filepath.Join(scratch, keyName)
	if err := create(unpacked, func(w io.Writer) (err error) { l, err = unpackFile(ctx, path, w); return err }); err != nil {
		return r, err
	}
	// A key that is in place is the one that the server will use.
	r = Restored{l.Manifest, l.key != "" && in.MasterKey == "" && !exists(in.MasterKeyFile)}
	placeKey := func(*store.Database) error {
		if !r.KeyWritten {
			return nil
		}
		if err := create(keyFile, func(w io.Writer) error { _, err := io.WriteString(w, l.key); return err }); err != nil {
			return err
		}
		return publish(keyFile, in.MasterKeyFile)
	}
	err = in.withFile(unpacked, func(db *store.Database) error {
		if err := db.Check(ctx); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if err := in.checkKey(ctx, db, l.key); err != nil {
			return err
		}
		if in.URL == "" {
			return placeKey(db)
		}
		_, err := in.copyToPostgres(ctx, db, placeKey)
		return err
	})
	if err != nil || in.URL != "" {
		return r, err
	}
	return r, publish(unpacked, in.Path)
}

// checkKey tries the key that the server will use: the one in place, or else the backup's.
func (in Installation) checkKey(ctx context.Context, db *store.Database, backedUp string) error {
	if in.MasterKey == "" && !exists(in.MasterKeyFile) {
		if backedUp == "" {
			return fmt.Errorf("the backup was taken without its master key: set SAHAYAK_MASTER_KEY, or put the key in %s", in.MasterKeyFile)
		}
		return db.CheckKey(ctx, backedUp, in.MasterKeyFile)
	}
	err := db.CheckKey(ctx, in.MasterKey, in.MasterKeyFile)
	if err != nil && backedUp != "" {
		return fmt.Errorf("another master key is in place: to use the backup's own, unset SAHAYAK_MASTER_KEY and move %s away", in.MasterKeyFile)
	}
	return err
}

func (in Installation) copyToPostgres(ctx context.Context, from *store.Database, accept func(*store.Database) error) ([]store.Copied, error) {
	target, err := store.Connect(in.Config)
	if err != nil {
		return nil, err
	}
	copied, err := from.CopyTo(ctx, target, accept)
	return copied, errors.Join(err, target.Close())
}
