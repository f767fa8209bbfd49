// Package standin runs imitations of Shopify and WooCommerce on loopback, for
// tests. They have the quirks that a connector must cope with.
package standin

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"sahayak/internal/outbound"
)

// Server is what the stand-ins share. It handles one request at a time, and stops
// when the test ends.
type Server struct {
	*httptest.Server

	mu       sync.Mutex
	requests int
	failures int
}

func (s *Server) start(t testing.TB, secure bool, handler http.Handler) {
	s.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.requests++
		if s.failures > 0 {
			s.failures--
			handler.ServeHTTP(httptest.NewRecorder(), r)
			http.Error(w, "<html>Bad Gateway</html>", http.StatusBadGateway)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	if secure {
		s.StartTLS()
	} else {
		s.Start()
	}
	t.Cleanup(s.Close)
}

// FailNext loses the next n replies at a gateway, after the store has made them.
func (s *Server) FailNext(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failures = n
}

// Requests returns how many requests have come.
func (s *Server) Requests() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests
}

// Client returns a client that may reach the server, and trusts its certificate.
func Client(t testing.TB, server *httptest.Server) *outbound.Client {
	t.Helper()
	client, err := outbound.New(outbound.Config{AllowHosts: []string{server.Listener.Addr().String()}})
	if err != nil {
		t.Fatal(err)
	}
	transport := client.HTTP().Transport.(*http.Transport)
	transport.TLSClientConfig = server.Client().Transport.(*http.Transport).TLSClientConfig.Clone()
	t.Cleanup(transport.CloseIdleConnections)
	return client
}

// object is JSON written as the store documents it, independent of the types
// that a connector reads it into.
type object = map[string]any

func answer(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func orNull(s string) any {
	if s == "" {
		return nil
	}
	return s
}

func each[T any](values []T, render func(T) object) []object {
	rendered := []object{}
	for _, value := range values {
		rendered = append(rendered, render(value))
	}
	return rendered
}
