package api

import (
	"context"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/gate"
)

// maxTraced is how many of a run's latest calls and events its detail holds.
const maxTraced = 1000

type newGateRun struct {
	AgentID  string  `json:"agentId"`
	Task     string  `json:"task" maxLength:"4000"`
	MaxSteps int     `json:"maxSteps" minimum:"0" doc:"By default, the policy's ceiling."`
	MaxCost  float64 `json:"maxCost" minimum:"0" doc:"By default, the policy's ceiling."`
}

type gateRunDetail struct {
	gate.Run
	Trace  []gate.TraceEvent `json:"trace"`
	Events []gate.Event      `json:"securityEvents"`
}

func (s *Server) gateRunRoutes() {
	handle(s, route{"POST /api/gate/runs", "openGateRun", auth.Gate, "Start a run, with ceilings on its steps and cost"},
		func(ctx context.Context, in *struct{ Body newGateRun }) (gate.Run, error) {
			a, err := s.agent(ctx, in.Body.AgentID)
			if err != nil {
				return gate.Run{}, err
			}
			return s.Gate.OpenRun(ctx, a, callerOf(ctx).Principal, in.Body.Task, in.Body.MaxSteps, in.Body.MaxCost)
		}, created, keptByGate)
	handle(s, route{"POST /api/gate/runs/{id}/steps", "takeStep", auth.Gate, "Count a step against the run's ceilings"},
		func(ctx context.Context, in *struct {
			IDPath
			Body *struct {
				Cost float64 `json:"cost" minimum:"0" maximum:"1e9"`
			}
		}) (gate.Step, error) {
			r, err := s.outsideRun(ctx, in.IDPath, auth.Admin)
			if err != nil {
				return gate.Step{}, err
			}
			var cost float64
			if in.Body != nil {
				cost = in.Body.Cost
			}
			return s.Gate.TakeStep(ctx, r, callerOf(ctx).Principal, cost)
		}, keptByGate)
	handle(s, route{"POST /api/gate/runs/{id}/kill", "killGateRun", auth.Gate, "Stop a run: one's own, or any with the scope manage"},
		func(ctx context.Context, in *IDPath) (gate.Run, error) {
			r, err := s.outsideRun(ctx, *in, auth.Manage)
			if err != nil {
				return r, err
			}
			return s.Gate.Kill(ctx, r.ID, callerOf(ctx).Principal)
		})
	handle(s, route{"GET /api/gate/runs", "listGateRuns", auth.Read, "List outside agents' runs, newest first"},
		func(ctx context.Context, in *struct {
			AgentID string `query:"agentId"`
			Paging
		}) (out page[gate.Run], err error) {
			agents, before, err := listBounds(ctx, in.AgentID, in.Paging)
			if err != nil {
				return out, err
			}
			runs, err := s.Store.OutsideRuns(ctx, agents, before, in.Limit+1)
			return pageOf(runs, in.Limit, func(r gate.Run) string { return r.ID.String() }), err
		})
	handle(s, route{"GET /api/gate/runs/{id}", "getGateRun", auth.Follow, "Get a run and its trace: one's own, or any with the scope read"}, s.getGateRun)
}

// outsideRun returns the caller's own run or, if the caller has the scope, anyone's.
func (s *Server) outsideRun(ctx context.Context, path IDPath, scope auth.Scope) (gate.Run, error) {
	id, err := path.parse("run")
	if err != nil {
		return gate.Run{}, err
	}
	r, err := s.Store.OutsideRun(ctx, id)
	if err == nil && !mayOversee(ctx, r.AgentID, r.Principal, scope) {
		return gate.Run{}, fault.NotFound("run", path.ID)
	}
	return r, err
}

func (s *Server) getGateRun(ctx context.Context, in *IDPath) (out gateRunDetail, err error) {
	if out.Run, err = s.outsideRun(ctx, *in, auth.Read); err != nil {
		return out, err
	}
	calls, err := s.Gate.Calls(ctx, gate.Filter{RunID: out.ID, Principal: out.Principal, Limit: maxTraced})
	if err != nil {
		return out, err
	}
	out.Trace = gate.Trace(out.ID, out.CreatedAt, calls)
	out.Events, err = s.Store.SecurityEvents(ctx, gate.EventFilter{RunID: out.ID, Principal: out.Principal, Limit: maxTraced})
	return out, err
}
