// Package apptest runs the whole product inside a test: a real database, real
// HTTP. The database is SQLite, or PostgreSQL if SAHAYAK_TEST_DATABASE=postgres.
package apptest

import (
	"context"
	"errors"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"sahayak/internal/app"
)

// AdminKey is the admin key of every test server.
const AdminKey = "test-admin-key-0123456789abcdefghij"

const anyPort = "127.0.0.1:0"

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
	s := configured(t, configure)
	if s.Config.Database == "" && os.Getenv("SAHAYAK_TEST_DATABASE") == "postgres" {
		OnPostgres(t)(&s.Config)
	}
	if s.Config.Database == "" {
		copySeed(t, &s.Config)
	}
	s.start(anyPort)
	return s
}

// StartFrom is Start for the installation in a backup.
func StartFrom(t testing.TB, backup string, configure ...func(*app.Config)) *Server {
	t.Helper()
	s := configured(t, configure)
	if _, err := s.Config.Installation().Restore(t.Context(), backup); err != nil {
		t.Fatal(err)
	}
	s.start(anyPort)
	return s
}

func configured(t testing.TB, configure []func(*app.Config)) *Server {
	s := &Server{t: t}
	s.Config = app.Config{DataDir: t.TempDir(), AdminKey: AdminKey, AllowHosts: []string{"127.0.0.1"}, Now: s.Now}
	for _, change := range configure {
		change(&s.Config)
	}
	return s
}

// Stop stops the server as SIGTERM would.
func (s *Server) Stop() { s.stop() }

// Restart stops the server as SIGTERM would, and starts it again at the same URL.
func (s *Server) Restart() {
	s.t.Helper()
	s.stop()
	s.Config.ModelCache = nil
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
	s.t.Cleanup(s.stop)
}
