package api

import (
	"context"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"sahayak/internal/auth"
	"sahayak/internal/gate"
	"sahayak/internal/ident"
	"sahayak/internal/reported"
	"sahayak/internal/run"
)

// tracedKinds are the runs of outside agents.
var tracedKinds = []run.Kind{run.MCP, run.Gate, run.Plan, run.Context, run.Reported}

type traceHeader struct {
	ID        ident.ID  `json:"runId"`
	Kind      run.Kind  `json:"kind"`
	CreatedAt time.Time `json:"createdAt"`
	AgentID   string    `json:"agentId"`
	Principal string    `json:"principal"`
	KeyName   string    `json:"keyName,omitempty"`
	Title     string    `json:"title" doc:"The task, or an app's own name for the run."`
	Reported  bool      `json:"reported" doc:"The events are an app's word, not what the gateway saw."`
}

type traceView struct {
	traceHeader
	Events   []run.Event  `json:"events" doc:"In order of time."`
	Security []gate.Event `json:"securityEvents"`
}

func (s *Server) traceRoutes() {
	handle(s, route{"POST /api/events", "reportEvents", auth.Gate, "Report an app's own trace events: one, or a list"},
		func(ctx context.Context, in *struct {
			AgentQuery
			Body reported.Batch
		}) (out reported.Outcome, err error) {
			a, err := s.agent(ctx, in.AgentID)
			if err != nil {
				return out, err
			}
			entries, err := in.Body.Entries(a.ID, callerOf(ctx).ID, s.Now())
			if err != nil {
				return out, err
			}
			return s.Store.AddReported(ctx, a.ID, callerOf(ctx).ID, entries)
		}, takesContent, changesNothing, func(op *huma.Operation) { op.SkipValidateBody = true })
	handle(s, route{"GET /api/traces", "listTraces", auth.Read, "List the runs of outside agents and apps, newest first"}, s.listTraces)
	handle(s, route{"GET /api/traces/{id}", "getTrace", auth.Read, "Get a run's events, with the context that was given and withheld"}, s.getTrace)
}

func (s *Server) listTraces(ctx context.Context, in *struct {
	AgentID string   `query:"agentId"`
	Kind    run.Kind `query:"kind"`
	Paging
}) (out page[traceHeader], err error) {
	filter := run.Filter{Kind: in.Kind, Kinds: tracedKinds, Limit: in.Limit + 1}
	if filter.Agents, filter.Before, err = listBounds(ctx, in.AgentID, in.Paging); err != nil {
		return out, err
	}
	runs, _, err := s.Store.Runs(ctx, filter)
	if err != nil {
		return out, err
	}
	headers, err := s.traceHeaders(ctx, runs...)
	return pageOf(headers, in.Limit, func(h traceHeader) string { return h.ID.String() }), err
}

func (s *Server) traceHeaders(ctx context.Context, runs ...run.Run) ([]traceHeader, error) {
	keys, err := s.Keys.List(ctx)
	names := map[string]string{}
	for _, key := range keys {
		names[key.ID] = key.Name
	}
	headers := make([]traceHeader, len(runs))
	for i, r := range runs {
		headers[i] = traceHeader{r.ID, r.Kind, r.CreatedAt, r.AgentID, r.Principal, names[r.Principal], r.Message, r.Kind == run.Reported}
	}
	return headers, err
}

func (s *Server) getTrace(ctx context.Context, in *IDPath) (out traceView, err error) {
	r, err := s.findRun(ctx, in.ID, func(r run.Run) bool { return callerOf(ctx).Reaches(r.AgentID) && slices.Contains(tracedKinds, r.Kind) })
	if err != nil {
		return out, err
	}
	headers, err := s.traceHeaders(ctx, r)
	if err != nil {
		return out, err
	}
	out.traceHeader = headers[0]
	if out.Events, err = s.eventsOf(ctx, &r); err != nil {
		return out, err
	}
	out.Security, err = s.Store.SecurityEvents(ctx, gate.EventFilter{RunID: r.ID, Principal: r.Principal, Limit: maxTraced})
	return out, err
}

// eventsOf returns a run's events in order of time. The run's own key is not
// shown what was withheld from it, whatever its scopes.
func (s *Server) eventsOf(ctx context.Context, r *run.Run) ([]run.Event, error) {
	if r.Kind == run.Reported {
		events, err := s.Store.ReportedEvents(ctx, r.ID)
		slices.SortStableFunc(events, func(a, b run.Event) int { return a.Timestamp.Compare(b.Timestamp) })
		return events, err
	}
	calls, err := s.Gate.Calls(ctx, gate.Filter{RunID: r.ID, Limit: maxTraced})
	if err != nil {
		return nil, err
	}
	events, err := s.Store.RunEvents(ctx, r.ID, maxTraced)
	if err != nil {
		return nil, err
	}
	decisions, err := s.Store.ContextDecisions(ctx, r.ID, maxTraced/10)
	for _, d := range decisions {
		add := func(kind run.EventType, payload any) {
			e := run.NewEvent(r.ID, kind, payload)
			e.ID, e.Timestamp = d.ID.String()+"-"+string(kind), d.ID.Time()
			events = append(events, e)
		}
		if add(run.ContextSelected, d.Given); len(d.Withheld) > 0 && callerOf(ctx).ID != r.Principal {
			add(run.ContextExcluded, d.Kept)
		}
	}
	trace := r.Trace(events, calls)
	if r.Kind == run.Context { // it started at the moment of its one decision
		trace = slices.DeleteFunc(trace, func(e run.Event) bool { return e.Type == run.Started })
	}
	return trace, err
}
