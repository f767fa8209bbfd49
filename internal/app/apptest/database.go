package apptest

import (
	"os"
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
	seed, err := postgresSeed()
	if err != nil {
		t.Fatal(err)
	}
	url := pgtest.Copy(t, seed.config.Database)
	return func(c *app.Config) { c.Database, c.MasterKey, c.ModelCache = url, MasterKey, seed.config.ModelCache }
}

// Peer starts another server on the same PostgreSQL database, with the same clock.
func (s *Server) Peer() *Server {
	s.t.Helper()
	return Start(s.t, func(c *app.Config) {
		dataDir := c.DataDir
		*c = s.Config
		c.DataDir, c.ModelCache = dataDir, nil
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
