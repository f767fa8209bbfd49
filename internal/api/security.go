package api

import (
	"context"
	"slices"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/gate"
)

// PrincipalPath names a key or a user by its id.
type PrincipalPath struct {
	Principal string `path:"principal" maxLength:"100"`
}

func (s *Server) securityRoutes() {
	handle(s, route{"GET /api/gate/events", "listSecurityEvents", auth.Read, "List security events, newest first"}, s.listSecurityEvents, asTool)
	handle(s, route{"GET /api/gate/quarantines", "listQuarantines", auth.Read, "List quarantined principals"},
		func(ctx context.Context, in *struct{ Paging }) (page[gate.Quarantine], error) {
			all, err := s.quarantines(ctx)
			return pageThrough(all, in.Paging, func(q gate.Quarantine) string { return q.Principal }), err
		})
	handleEmpty(s, route{"PUT /api/gate/quarantines/{principal}", "quarantine", auth.Admin, "Quarantine a principal"},
		func(ctx context.Context, in *struct {
			PrincipalPath
			AgentQuery
		}) error {
			a, err := s.agent(ctx, in.AgentID)
			if err != nil {
				return err
			}
			return s.Gate.Quarantine(ctx, a.ID, in.Principal, "quarantined by "+callerOf(ctx).Name)
		})
	handleEmpty(s, route{"DELETE /api/gate/quarantines/{principal}", "clearQuarantine", auth.Manage, "Clear a quarantine"}, s.clearQuarantine)
}

func (s *Server) listSecurityEvents(ctx context.Context, in *struct {
	AgentID   string         `query:"agentId"`
	Principal string         `query:"principal"`
	Type      gate.EventType `query:"type" enum:"call_denied,self_approval,outcome_unknown,quarantined,quarantine_cleared,ceiling_reached,run_killed,injection_found,secret_found,sampling_denied"`
	Paging
}) (out page[gate.Event], err error) {
	filter := gate.EventFilter{Principal: in.Principal, Type: in.Type, Limit: in.Limit + 1}
	if filter.Agents, filter.Before, err = listBounds(ctx, in.AgentID, in.Paging); err != nil {
		return out, err
	}
	events, err := s.Store.SecurityEvents(ctx, filter)
	return pageOf(events, in.Limit, func(e gate.Event) string { return e.ID.String() }), err
}

func (s *Server) quarantines(ctx context.Context) ([]gate.Quarantine, error) {
	agents, err := agentsToList(ctx, "")
	if err != nil {
		return nil, err
	}
	return s.Store.Quarantines(ctx, agents)
}

func (s *Server) clearQuarantine(ctx context.Context, in *PrincipalPath) error {
	all, err := s.quarantines(ctx)
	if err != nil {
		return err
	}
	caller := callerOf(ctx).Principal
	at := slices.IndexFunc(all, func(q gate.Quarantine) bool { return q.Principal == in.Principal })
	switch {
	case at < 0:
		return fault.NotFound("quarantine", in.Principal)
	case in.Principal == caller.ID && !caller.Has(auth.Admin):
		return fault.New(fault.CodeForbidden, "someone else must clear %s", caller.Name)
	}
	return s.Gate.Clear(ctx, all[at].AgentID, in.Principal, caller)
}
