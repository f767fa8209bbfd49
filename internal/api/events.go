package api

import (
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"sahayak/internal/auth"
	"sahayak/internal/live"
)

// noticePause is the least time between two notices on one stream.
const noticePause = time.Second

type notice struct {
	Topic live.Topic `json:"topic"`
}

// eventRoutes tells pages when to ask again. A notice says nothing of what changed.
func (s *Server) eventRoutes() {
	for topic, id := range map[live.Topic]string{live.Runs: "followRuns", live.Tickets: "followTickets", live.Gate: "followGate"} {
		summary := "Receive a server-sent event at the start, and at each change to the " + string(topic)
		register(s, route{"GET /api/events/" + string(topic), id, auth.Read, summary},
			func(ctx context.Context, _ *struct{}) (*huma.StreamResponse, error) { return s.notify(ctx, topic) })
	}
}

func (s *Server) notify(ctx context.Context, topic live.Topic) (*huma.StreamResponse, error) {
	var last time.Time
	return s.stream(topic, func(send sender) error {
		select {
		case <-time.After(time.Until(last.Add(noticePause))):
		case <-s.Stopping:
		case <-ctx.Done():
			return ctx.Err()
		}
		last = time.Now()
		send("", notice{topic})
		return nil
	})
}
