package api

import (
	"context"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/gate"
	"sahayak/internal/ident"
	"sahayak/internal/policy"
	"sahayak/internal/receipt"
)

// IDPath names a call, an approval, a run or a plan.
type IDPath struct {
	ID string `path:"id"`
}

func (p IDPath) parse(kind string) (ident.ID, error) {
	id, err := ident.Parse(p.ID)
	if err != nil {
		return 0, fault.NotFound(kind, p.ID)
	}
	return id, nil
}

// CallFilter selects calls.
type CallFilter struct {
	AgentID   string      `query:"agentId"`
	Principal string      `query:"principal"`
	Status    gate.Status `query:"status" enum:"blocked,pending,rejected,expired,approved,allowed,running,succeeded,failed,unknown"`
	Paging
}

type callDetail struct {
	gate.Call
	Receipts []receipt.Receipt `json:"receipts"`
	Salt     string            `json:"salt,omitempty" doc:"For the caller who made the call: what its receipts' hashes are salted with."`
}

type decideCall struct {
	IDPath
	Body *struct {
		Note string `json:"note" maxLength:"1000"`
	}
}

func (s *Server) callRoutes() {
	handle(s, route{"GET /api/gate/calls", "listCalls", auth.Read, "List the gate's decisions, newest first"},
		func(ctx context.Context, in *struct {
			CallFilter
			Verdict policy.Verdict `query:"verdict" enum:"allow,approve,block"`
		}) (page[gate.Call], error) {
			return s.listCalls(ctx, in.CallFilter, gate.Filter{Verdict: in.Verdict})
		}, asTool)
	handle(s, route{"GET /api/gate/calls/{id}", "getCall", auth.Follow, "Get a call and its receipts: one's own, or any with the scope read"}, s.getCall, asTool)
	handleEmpty(s, route{"DELETE /api/gate/calls/{id}/arguments", "eraseCall", auth.Admin, "Erase a call's real arguments and its salt"},
		func(ctx context.Context, in *IDPath) error {
			c, _, err := s.findCall(ctx, *in, auth.Admin)
			if err != nil {
				return err
			}
			return s.Store.EraseCall(ctx, c.ID)
		})

	handle(s, route{"GET /api/gate/approvals", "listApprovals", auth.Approve, "List held calls with their real arguments, newest first"}, s.listApprovals)
	handle(s, route{"GET /api/gate/approvals/{id}", "getApproval", auth.Follow, "Poll a held call: one's own, or any with the scope approve"},
		func(ctx context.Context, in *IDPath) (gate.Call, error) {
			c, private, err := s.findCall(ctx, *in, auth.Approve)
			return c.Revealed(private), err
		})
	handle(s, route{"POST /api/gate/approvals/{id}/approve", "approveCall", auth.Approve, "Approve a held call"}, s.decide(true))
	handle(s, route{"POST /api/gate/approvals/{id}/reject", "rejectCall", auth.Approve, "Reject a held call"}, s.decide(false))
}

// mayOversee reports whether the caller is the owner of something, or has the
// scope to see everybody's.
func mayOversee(ctx context.Context, agentID, ownerID string, scope auth.Scope) bool {
	caller := callerOf(ctx)
	return caller.Reaches(agentID) && (caller.ID == ownerID || caller.Has(scope))
}

// findCall gives the same error for a call that the caller may not see as for none.
func (s *Server) findCall(ctx context.Context, path IDPath, scope auth.Scope) (gate.Call, gate.Private, error) {
	id, err := path.parse("call")
	if err != nil {
		return gate.Call{}, gate.Private{}, err
	}
	c, private, err := s.Gate.Call(ctx, id)
	owner := c.Principal.ID
	if c.Door == policy.Chat {
		owner = "" // the key only passed on a customer's words
	}
	if err == nil && !mayOversee(ctx, c.AgentID, owner, scope) {
		err = fault.NotFound("call", path.ID)
	}
	return c, private, err
}

func (s *Server) getCall(ctx context.Context, in *IDPath) (out callDetail, err error) {
	c, private, err := s.findCall(ctx, *in, auth.Read)
	if err != nil {
		return out, err
	}
	if out.Call = c; c.Door != policy.Chat && c.Principal.ID == callerOf(ctx).ID || callerOf(ctx).Has(auth.Admin) {
		out.Salt = private.Salt
	}
	out.Receipts, err = s.Store.ReceiptsOf(ctx, c.ID)
	return out, err
}

func (s *Server) listCalls(ctx context.Context, in CallFilter, filter gate.Filter) (out page[gate.Call], err error) {
	filter.Principal, filter.Status, filter.Limit = in.Principal, in.Status, in.Limit+1
	if filter.Agents, filter.Before, err = listBounds(ctx, in.AgentID, in.Paging); err != nil {
		return out, err
	}
	calls, err := s.Gate.Calls(ctx, filter)
	return pageOf(calls, in.Limit, func(c gate.Call) string { return c.ID.String() }), err
}

// listBounds returns the agents that a list by time covers, and where its page starts.
func listBounds(ctx context.Context, agentID string, paging Paging) (agents []string, before ident.ID, err error) {
	if agents, err = agentsToList(ctx, agentID); err == nil {
		before, err = idCursor("cursor", paging.Cursor)
	}
	return agents, before, err
}

func (s *Server) listApprovals(ctx context.Context, in *struct{ CallFilter }) (page[gate.Call], error) {
	out, err := s.listCalls(ctx, in.CallFilter, gate.Filter{Held: true})
	for i := range out.Items {
		c, private, err := s.Store.Call(ctx, out.Items[i].ID)
		if err != nil {
			return out, err
		}
		out.Items[i] = c.Revealed(private)
	}
	return out, err
}

func (s *Server) decide(approve bool) func(context.Context, *decideCall) (gate.Call, error) {
	return func(ctx context.Context, in *decideCall) (gate.Call, error) {
		c, private, err := s.findCall(ctx, in.IDPath, auth.Approve)
		if err != nil {
			return c, err
		}
		var note string
		if in.Body != nil {
			note = in.Body.Note
		}
		c, err = s.Gate.Decide(ctx, c.ID, callerOf(ctx).Principal, approve, note)
		return c.Revealed(private), err
	}
}
