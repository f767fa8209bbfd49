package apptest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"sahayak/internal/app"
	"sahayak/internal/store/pgtest"
)

// MasterKey is the master key of test servers on PostgreSQL.
const MasterKey = "test-master-key-0123456789abcdefghij"

// OnPostgres is an option of Start: the server gets a PostgreSQL database of its own.
func OnPostgres(t testing.TB) func(*app.Config) {
	t.Helper()
	pgtest.Shared(t) // or the test is skipped
	template, err := postgresSeed()
	if err != nil {
		t.Fatal(err)
	}
	url := pgtest.Copy(t, template)
	return func(c *app.Config) { c.Database, c.MasterKey = url, MasterKey }
}

// Peer starts another server on the same PostgreSQL database, with the same clock.
func (s *Server) Peer() *Server {
	s.t.Helper()
	return Start(s.t, func(c *app.Config) {
		dataDir := c.DataDir
		*c = s.Config
		c.DataDir = dataDir
	})
}

// Stored returns all that the database holds, to search for what it must not.
func (s *Server) Stored(t testing.TB) string {
	t.Helper()
	if s.Config.Database != "" {
		return pgtest.Dump(t, s.Config.Database)
	}
	var all []byte
	for _, suffix := range []string{"", "-wal"} {
		content, err := os.ReadFile(s.Config.DatabasePath() + suffix)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, content...)
	}
	return string(all)
}

func copySeed(t testing.TB, dataDir string) {
	t.Helper()
	files, err := sqliteSeed()
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dataDir, name), content, 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
}

// A seed is the database after a first start. Copying it saves each test the training.
var (
	sqliteSeed   = sync.OnceValues(func() (map[string][]byte, error) { return firstStart(app.Config{}) })
	postgresSeed = sync.OnceValues(func() (string, error) {
		url, err := pgtest.Template()
		if err == nil {
			_, err = firstStart(app.Config{Database: url, MasterKey: MasterKey})
		}
		return url, err
	})
)

// firstStart returns the files that it leaves in the data folder.
func firstStart(config app.Config) (files map[string][]byte, err error) {
	if config.DataDir, err = os.MkdirTemp("", "sahayak-seed"); err != nil {
		return nil, err
	}
	defer os.RemoveAll(config.DataDir)
	first, err := app.Open(context.Background(), config)
	if err != nil {
		return nil, err
	}
	if err := first.Close(); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(config.DataDir)
	files = map[string][]byte{}
	for _, entry := range entries {
		if files[entry.Name()], err = os.ReadFile(filepath.Join(config.DataDir, entry.Name())); err != nil {
			break
		}
	}
	return files, err
}
