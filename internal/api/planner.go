package api

import (
	"context"

	"sahayak/internal/auth"
	"sahayak/internal/customer"
	"sahayak/internal/fault"
	"sahayak/internal/planner"
	"sahayak/internal/tool"
)

type goal struct {
	Goal     string           `json:"goal" required:"true" maxLength:"4000"`
	AgentID  string           `json:"agentId" doc:"May be left out while there is exactly one agent."`
	Customer customer.Contact `json:"customer" doc:"With the vouch scope: whose orders the plan may touch."`
}

type sampleData struct {
	Customers []tool.SampleCustomer `json:"customers"`
	Notices   []tool.SampleNotice   `json:"notices"`
}

func (s *Server) plannerRoutes() {
	handle(s, route{"POST /api/planner", "plan", auth.Gate, "Propose the calls for a goal, each with the gate's verdict, and execute nothing"}, s.plan, changesNothing)
	handle(s, route{"GET /api/planner/{id}", "getPlan", auth.Follow, "Get a plan, what has come of it, and its trace: one's own, or any with the scope read"},
		func(ctx context.Context, in *IDPath) (planner.Progress, error) {
			plan, own, err := s.findPlan(ctx, *in)
			if err != nil {
				return planner.Progress{}, err
			}
			if !own && !callerOf(ctx).Has(auth.Approve) {
				plan.Plan = plan.Masked()
			}
			return s.Planner.Progress(ctx, plan)
		})
	handle(s, route{"POST /api/planner/{id}/run", "runPlan", auth.Gate, "Take a plan's steps in order, as far as they go"},
		func(ctx context.Context, in *IDPath) (planner.Progress, error) {
			plan, own, err := s.findPlan(ctx, *in)
			if err == nil && !own {
				err = fault.New(fault.CodeForbidden, "only whoever asked for a plan can run it")
			}
			if err != nil {
				return planner.Progress{}, err
			}
			return s.Planner.Run(ctx, plan)
		})
	handle(s, route{"GET /api/samples", "getSamples", auth.Read, "Show the sample customers and outbox that the demo's tools act on"},
		func(ctx context.Context, in *struct{ AgentQuery }) (out sampleData, err error) {
			a, err := s.agent(ctx, in.AgentID)
			if err == nil {
				out.Customers, err = s.Store.SampleCustomers(ctx, a.ID)
			}
			if err == nil {
				out.Notices, err = s.Store.SampleNotices(ctx, a.ID)
			}
			return out, err
		})
}

func (s *Server) plan(ctx context.Context, in *struct{ Body goal }) (planner.Progress, error) {
	caller := callerOf(ctx).Principal
	a, err := s.agent(ctx, in.Body.AgentID)
	if err == nil && !in.Body.Customer.IsZero() {
		err = caller.Require(auth.Vouch)
	}
	if err != nil {
		return planner.Progress{}, err
	}
	plan, err := s.Planner.Propose(ctx, a, caller, in.Body.Goal, in.Body.Customer)
	if err != nil {
		return planner.Progress{}, err
	}
	return s.Planner.Progress(ctx, plan)
}

// findPlan also reports whether it was the caller who asked for the plan.
func (s *Server) findPlan(ctx context.Context, path IDPath) (plan *planner.Stored, own bool, err error) {
	id, err := path.parse("plan")
	if err == nil {
		plan, err = s.Store.Plan(ctx, id)
	}
	if err != nil {
		return nil, false, err
	}
	if !mayOversee(ctx, plan.AgentID, plan.Principal.ID, auth.Read) {
		return nil, false, fault.NotFound("plan", path.ID)
	}
	return plan, plan.Principal.ID == callerOf(ctx).ID, nil
}
