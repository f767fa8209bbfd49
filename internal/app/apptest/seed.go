package apptest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"sahayak/internal/agent"
	"sahayak/internal/app"
	"sahayak/internal/store/pgtest"
)

// seed is an installation after its first start. Copying its database saves each test
// the training, and sharing its models the loading. A restarted server and a peer
// load their own.
type seed struct {
	config app.Config
	// files are those of its data folder.
	files map[string][]byte
	// agents keeps the models in memory.
	agents *agent.Registry
}

var (
	sqliteSeed   = sync.OnceValues(func() (*seed, error) { return firstStart(app.Config{}) })
	postgresSeed = sync.OnceValues(func() (*seed, error) {
		url, err := pgtest.Template()
		if err != nil {
			return nil, err
		}
		return firstStart(app.Config{Database: url, MasterKey: MasterKey})
	})
)

func firstStart(config app.Config) (_ *seed, err error) {
	if config.DataDir, err = os.MkdirTemp("", "sahayak-seed"); err != nil {
		return nil, err
	}
	defer os.RemoveAll(config.DataDir)
	config.ModelCache = new(agent.ModelCache)
	first, err := app.Open(context.Background(), config)
	if err != nil {
		return nil, err
	}
	if err := first.Close(); err != nil {
		return nil, err
	}
	s := &seed{config: config, files: map[string][]byte{}, agents: first.Agents}
	entries, err := os.ReadDir(config.DataDir)
	for _, entry := range entries {
		if s.files[entry.Name()], err = os.ReadFile(filepath.Join(config.DataDir, entry.Name())); err != nil {
			break
		}
	}
	return s, err
}

func copySeed(t testing.TB, to *app.Config) {
	t.Helper()
	seed, err := sqliteSeed()
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range seed.files {
		err = errors.Join(err, os.WriteFile(filepath.Join(to.DataDir, name), content, 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
	to.ModelCache = seed.config.ModelCache
}
