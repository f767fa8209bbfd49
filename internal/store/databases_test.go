package store

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sahayak/internal/live"
	"sahayak/internal/store/pgtest"
)

// onBothDatabases runs a test with the Config of an empty database of each kind.
func onBothDatabases(t *testing.T, test func(*testing.T, Config)) {
	t.Run("sqlite", func(t *testing.T) { test(t, sqliteConfig(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, postgresConfig(t)) })
}

func sqliteConfig(t *testing.T) Config {
	return Config{Path: filepath.Join(t.TempDir(), "test.db"), MasterKey: strings.Repeat("k", 32), Notices: &live.Local{}, Now: time.Now}
}

func postgresConfig(t *testing.T) Config {
	config := sqliteConfig(t)
	config.URL = pgtest.Database(t)
	return config
}

// opened returns a store that is closed when the test ends.
func opened(t *testing.T, config Config) *Store {
	t.Helper()
	s, err := Open(t.Context(), config)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}
