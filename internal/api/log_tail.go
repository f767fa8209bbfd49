package api

import (
	"context"

	"sahayak/internal/auth"
	"sahayak/internal/run"
)

func (s *Server) logTailRoutes() {
	handle(s, route{"GET /api/logs/tail", "tailRuns", auth.Read, "List the runs logged since a cursor, each once"},
		func(ctx context.Context, in *struct {
			LogFilter
			Cursor string `query:"cursor" doc:"The next of the reply before. Without it, the reply only finds the log's end."`
		}) (tail run.Tail, err error) {
			filter, err := s.runFilter(ctx, in.LogFilter)
			if err != nil {
				return tail, err
			}
			from, err := idCursor("cursor", in.Cursor)
			if err != nil {
				return tail, err
			}
			return s.Store.Tail(ctx, from, filter)
		})
}
