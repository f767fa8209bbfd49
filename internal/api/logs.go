package api

import (
	"context"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/ident"
	"sahayak/internal/run"
)

func (s *Server) logRoutes() {
	handle(s, route{"GET /api/logs", "listRuns", auth.Read, "List runs, newest first. A page searches at most 10,000, so follow nextCursor even from an empty one"}, s.listRuns, asTool)
	handle(s, route{"GET /api/logs/{runId}", "getRun", auth.Read, "Get a run and its trace"},
		func(ctx context.Context, in *struct {
			RunID string `path:"runId"`
		}) (run.Run, error) {
			return s.findRun(ctx, in.RunID, func(r run.Run) bool { return callerOf(ctx).Reaches(r.AgentID) })
		}, asTool)
}

// findRun gives the same error for a run that the caller may not see as for none.
func (s *Server) findRun(ctx context.Context, runID string, visible func(run.Run) bool) (run.Run, error) {
	id, err := ident.Parse(runID)
	if err != nil {
		return run.Run{}, fault.NotFound("run", runID)
	}
	r, err := s.Store.Run(ctx, id)
	if err == nil && !visible(r) {
		return run.Run{}, fault.NotFound("run", runID)
	}
	return r, err
}

func (s *Server) listRuns(ctx context.Context, in *struct {
	LogFilter
	Paging
}) (out page[run.Run], err error) {
	filter, err := s.runFilter(ctx, in.LogFilter)
	if err != nil {
		return out, err
	}
	cursor, err := idCursor("cursor", in.Cursor)
	if err != nil {
		return out, err
	}
	if filter.Limit = in.Limit; cursor != 0 && (filter.Before == 0 || cursor < filter.Before) {
		filter.Before = cursor
	}
	var next ident.ID
	if out.Items, next, err = s.Store.Runs(ctx, filter); next != 0 {
		out.NextCursor = new(next.String())
	}
	return out, err
}
