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
	hanging atomic.Int64
}

func newStandIn() *standIn {
	s := &standIn{}

	upstream := mcp.NewServer(&mcp.Implementation{Name: "stand-in", Version: "1"}, nil)
	mcp.AddTool(upstream, &mcp.Tool{Name: "wait"}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		return &mcp.CallToolResult{}, nil, nil
	})

	mux := http.NewServeMux()
	sessions := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return upstream }, &mcp.StreamableHTTPOptions{Stateless: true})
	mux.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Mcp-Method") == "tools/call" {
			s.hang(w, r)
		} else {
			sessions.ServeHTTP(w, r)
		}
	})
	mux.HandleFunc("/book", s.book)
	mux.HandleFunc("/stock", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, `{"left": 7}`) })
	mux.HandleFunc("/hang/", s.hang)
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

// hang returns when the caller has gone.
func (s *standIn) hang(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body) // or a hang-up goes unnoticed
	s.hanging.Add(1)
	defer s.hanging.Add(-1)
	<-r.Context().Done()
}

func (s *standIn) close() error {
	s.Close()
	return nil
}
