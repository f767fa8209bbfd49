package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/mattn/go-sqlite3"
	"gorm.io/gorm"

	"sahayak/internal/live"
	"sahayak/internal/receipt"
	"sahayak/internal/secret"
)

// Database is a database as a whole, to back up or copy. Unlike a Store it is
// neither migrated nor unlocked, so its schema may be an older one, or none.
type Database struct {
	// s has only its connections.
	s          *Store
	migrations fs.FS
}

// Connect opens a Database, beside any servers that use it. A SQLite file that
// is missing is created.
func Connect(config Config) (*Database, error) {
	s := &Store{notices: &live.Local{}, now: time.Now}
	if err := s.connect(config); err != nil {
		return nil, errors.Join(err, s.closePools())
	}
	return &Database{s, config.Migrations}, nil
}

// ConnectAlone opens a SQLite Database that no other program has open, and keeps
// them all out until it is closed.
func ConnectAlone(ctx context.Context, config Config) (d *Database, err error) {
	s := &Store{dialect: &sqliteDialect, now: time.Now}
	if s.writer, err = connect(config.Path, "mode=rw&_locking_mode=EXCLUSIVE&_txlock=exclusive&_timeout=500", 1); err == nil {
		s.reader = s.writer
		err = s.write(ctx, func(*gorm.DB) error { return nil })
	}
	if refusal, ok := errors.AsType[sqlite3.Error](err); ok && refusal.Code == sqlite3.ErrBusy {
		err = fmt.Errorf("%s is in use: stop the server first, or what it writes from now on would be left behind", config.Path)
	}
	if err != nil {
		return nil, errors.Join(err, s.closePools())
	}
	return &Database{s, config.Migrations}, nil
}

// Close closes the connections.
func (d *Database) Close() error { return d.s.closePools() }

// Installed reports whether Sahayak has ever run on the database.
func (d *Database) Installed(ctx context.Context) (bool, error) {
	if found, err := hasTable(d.s.read(ctx), installationRow{}.TableName()); err != nil || !found {
		return false, err
	}
	key, err := d.s.DataKey(ctx)
	return key != nil, err
}

func hasTable(db *gorm.DB, name string) (bool, error) {
	tables, err := db.Migrator().GetTables()
	return slices.Contains(tables, name), err
}

// Snapshot writes the database as it is at one instant to a new SQLite file,
// without holding up those who write to it.
func (d *Database) Snapshot(ctx context.Context, path string) (err error) {
	if !d.s.Shared() {
		// It only reads the database, but a connection that is query-only refuses it.
		return d.s.writer.WithContext(ctx).Exec("VACUUM INTO ?", path).Error
	}
	file, err := Connect(Config{Path: path, Migrations: d.migrations})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	_, err = d.CopyTo(ctx, file, nil)
	return err
}

// Check fails unless a SQLite Database is undamaged, and holds an installation
// that this version can open.
func (d *Database) Check(ctx context.Context) error {
	var faults []string
	if err := d.s.read(ctx).Raw("PRAGMA integrity_check(3)").Scan(&faults).Error; err != nil {
		return fmt.Errorf("the database cannot be read: %w", err)
	}
	if !slices.Equal(faults, []string{"ok"}) {
		return fmt.Errorf("the database is damaged: %s", strings.Join(faults, "; "))
	}
	if _, _, err := d.versions(d.s.read(ctx)); err != nil {
		return err
	}
	installed, err := d.Installed(ctx)
	if err == nil && !installed {
		err = errors.New("the database holds no installation of Sahayak")
	}
	return err
}

// CheckKey fails unless the master key, given or in its file, opens an Installed database.
func (d *Database) CheckKey(ctx context.Context, given, file string) error {
	_, err := secret.Unlock(ctx, unrotated{d.s}, given, file)
	return err
}

// VerifyReceipts checks the whole chain under the installation's key, and returns its length.
func (d *Database) VerifyReceipts(ctx context.Context, given, file string) (int64, error) {
	vault, err := secret.Unlock(ctx, unrotated{d.s}, given, file)
	if err != nil {
		return 0, err
	}
	last, err := lastLink(d.s.read(ctx))
	if err != nil {
		return 0, err
	}
	return last.Sequence, signerOf(vault).PublicKey().VerifyChain(d.s.Receipts(ctx, last.Sequence), last)
}

func signerOf(vault *secret.Vault) receipt.Signer { return receipt.NewSigner(vault.Derive("receipts")) }

// unrotated leaves a change of master key to the server.
type unrotated struct{ secret.KeyStore }

func (unrotated) SwapDataKey(context.Context, []byte, []byte) error { return nil }
