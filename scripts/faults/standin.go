package main

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// standIn is every system that the product calls: tools that work, and a tool, a
// provider, an MCP server and a webhook receiver that never answer.
type standIn struct {
	*httptest.Server
	// bookings counts the effects, by job.
	bookings tally
	// hanging is how many calls are waiting for an answer.
	hanging  atomic.Int64
	released atomic.Pointer[chan struct{}]
}

func newStandIn() *standIn {
	s := &standIn{}
	s.released.Store(new(make(chan struct{})))

	upstream := mcp.NewServer(&mcp.Implementation{Name: "stand-in", Version: "1"}, nil)
	mcp.AddTool(upstream, &mcp.Tool{Name: "wait"}, func(ctx context.Context, _ *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, any, error) {
		s.hang(ctx)
		return &mcp.CallToolResult{}, nil, nil
	})

	mux := http.NewServeMux()
	mux.Handle("/mcp", mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return upstream }, &mcp.StreamableHTTPOptions{Stateless: true}))
	mux.HandleFunc("/book", s.book)
	mux.HandleFunc("/stock", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, `{"left": 7}`) })
	mux.HandleFunc("/hang/", func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // or a hang-up goes unnoticed
		s.hang(r.Context())
		_, _ = io.WriteString(w, "{}")
	})
	s.Server = httptest.NewServer(mux)
	return s
}

// book has its effect at once and answers later, so that kills fall in between.
func (s *standIn) book(w http.ResponseWriter, r *http.Request) {
	var booking struct{ Job string }
	if json.NewDecoder(r.Body).Decode(&booking) == nil {
		s.bookings.add(booking.Job)
	}
	time.Sleep(10 * time.Millisecond)
	_, _ = io.WriteString(w, "{}")
}

func (s *standIn) hang(ctx context.Context) {
	s.hanging.Add(1)
	defer s.hanging.Add(-1)
	select {
	case <-*s.released.Load():
	case <-ctx.Done():
	}
}

// release answers the calls that are hanging now.
func (s *standIn) release() { close(*s.released.Swap(new(make(chan struct{})))) }

func (s *standIn) close() error {
	s.release()
	s.Close()
	return nil
}
