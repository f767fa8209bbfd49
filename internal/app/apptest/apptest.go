// Package apptest runs the whole product inside a test: real SQLite, real HTTP.
package apptest

import (
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"sahayak/internal/app"
)

// AdminKey is the admin key of every test server.
const AdminKey = "test-admin-key-0123456789abcdefghij"

// Server is a running installation, with the demo store.
type Server struct {
	*app.App
	URL    string
	Config app.Config

	t      testing.TB
	offset atomic.Int64
	stop   func()
}

// Start serves a fresh installation on loopback until the test ends. Outbound
// calls may reach loopback, where a test's stand-ins are.
func Start(t testing.TB, configure ...func(*app.Config)) *Server {
	t.Helper()
	s := &Server{t: t}
	s.Config = app.Config{DataDir: t.TempDir(), AdminKey: AdminKey, AllowHosts: []string{"127.0.0.1"}, Now: s.Now}
	for _, change := range configure {
		change(&s.Config)
	}
	files, err := seed()
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(s.Config.DataDir, name), content, 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
	s.start("127.0.0.1:0")
	t.Cleanup(func() { s.stop() })
	return s
}

// Restart stops the server as SIGTERM would, and starts it again at the same URL.
func (s *Server) Restart() {
	s.t.Helper()
	s.stop()
	s.start(s.URL[len("http://"):])
}

// Now is the server's clock: real time, shifted by SetTime.
func (s *Server) Now() time.Time { return time.Now().Add(time.Duration(s.offset.Load())) }

// SetTime moves the server's clock.
func (s *Server) SetTime(now time.Time) { s.offset.Store(int64(time.Until(now))) }

func (s *Server) start(address string) {
	s.t.Helper()
	listener, err := net.Listen("tcp", address)
	if err != nil {
		s.t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	running, err := app.Open(ctx, s.Config)
	if err != nil {
		s.t.Fatal(err)
	}
	served := make(chan error)
	go func() { served <- running.Serve(ctx, listener) }()
	s.App, s.URL = running, "http://"+listener.Addr().String()
	s.stop = sync.OnceFunc(func() {
		client.CloseIdleConnections()
		cancel()
		if err := errors.Join(<-served, running.Close()); err != nil {
			s.t.Error(err)
		}
	})
}

// seed is the data folder after a first start. Copying it saves each test the training.
var seed = sync.OnceValues(func() (map[string][]byte, error) {
	dir, err := os.MkdirTemp("", "sahayak-seed")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	first, err := app.Open(context.Background(), app.Config{DataDir: dir})
	if err != nil {
		return nil, err
	}
	if err := first.Close(); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	files := map[string][]byte{}
	for _, entry := range entries {
		if files[entry.Name()], err = os.ReadFile(filepath.Join(dir, entry.Name())); err != nil {
			break
		}
	}
	return files, err
})
