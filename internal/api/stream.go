package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"

	"sahayak/internal/fault"
	"sahayak/internal/live"
)

const (
	// Each stream holds a connection and its buffers.
	maxStreams = 3000
	heartbeat  = 20 * time.Second
	// A stream ends after a while, so that its caller is checked again on reconnecting.
	streamLifetime = 10 * time.Minute
	slowListener   = 10 * time.Second
)

// sender writes one server-sent event. id may be empty.
type sender func(id string, data any)

// stream answers with server-sent events. It calls update at the start, and after
// each notice on the topic.
func (s *Server) stream(topic live.Topic, update func(sender) error) (*huma.StreamResponse, error) {
	if s.streams.Load() >= maxStreams {
		return nil, fault.New(fault.CodeUnavailable, "too many event streams are open")
	}
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		s.streams.Add(1)
		defer s.streams.Add(-1)
		notices, cancel := s.Notices.Subscribe(topic)
		defer cancel()

		w := humagin.Unwrap(ctx).Writer
		w.Header().Set("Content-Type", "text/event-stream")
		w.Header().Set("X-Accel-Buffering", "no")
		control := http.NewResponseController(w)
		defer func() { _ = control.SetWriteDeadline(time.Time{}) }() // the connection may be used again
		send := func(id string, data any) {
			if id != "" {
				fmt.Fprintf(w, "id: %s\n", id)
			}
			encoded, _ := json.Marshal(data) // our own types
			fmt.Fprintf(w, "data: %s\n\n", encoded)
		}

		beat, end := time.NewTicker(heartbeat), time.After(streamLifetime)
		defer beat.Stop()
		for changed := true; ; {
			_ = control.SetWriteDeadline(time.Now().Add(slowListener))
			if changed && update(send) != nil {
				return
			}
			if _, err := w.WriteString(":\n\n"); err != nil || control.Flush() != nil {
				return
			}
			select {
			case <-notices:
				changed = true
			case <-beat.C:
				changed = false
			case <-end:
				return
			case <-s.Stopping:
				return
			case <-ctx.Context().Done():
				return
			}
		}
	}}, nil
}
