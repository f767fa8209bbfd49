package app

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"sahayak/internal/backup"
	"sahayak/internal/live"
	"sahayak/internal/store"
)

// Installation is the database and the master key, to back up, restore or copy.
func (c Config) Installation() backup.Installation {
	return backup.Installation{Version: Version(), Config: store.Config{
		URL:           c.Database,
		Path:          c.DatabasePath(),
		MasterKey:     c.MasterKey,
		MasterKeyFile: filepath.Join(c.DataDir, "master.key"),
		Now:           c.Now,
	}}
}

// OpenStore opens the database alone, for commands that need no more. It is safe
// beside a running server.
func OpenStore(ctx context.Context, config Config, notices live.Bus) (*store.Store, error) {
	if err := os.MkdirAll(config.DataDir, 0o700); err != nil {
		return nil, fmt.Errorf("data folder: %w", err)
	}
	in := config.Installation()
	if in.Notices = notices; !config.NoMigrationBackup {
		in.BeforeMigration = in.BackUpForMigration
	}
	return store.Open(ctx, in.Config)
}
