package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"

	"sahayak/internal/live"
)

const (
	heartbeat = 20 * time.Second
	// A stream ends after a while, so that its caller is checked again on reconnecting.
	streamLifetime = 10 * time.Minute
	slowListener   = 10 * time.Second
)

// sender writes one server-sent event. id may be empty.
type sender func(id string, data any)

// stream answers with server-sent events. It calls update at the start, and after
// each notice on the topic.
func (s *Server) stream(topic live.Topic, update func(sender) error) (*huma.StreamResponse, error) {
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		c := humagin.Unwrap(ctx)
		leave(c) // a stream would keep a request's place for too long
		if err := take(c, &s.room.streams, 1); err != nil {
			fail(c, err)
			return
		}
		notices, cancel := s.Notices.Subscribe(topic)
		defer cancel()

		w := c.Writer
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
