package gate

import (
	"cmp"
	"context"
	"errors"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/ident"
	"sahayak/internal/policy"
	"sahayak/internal/tool"
)

// Decide approves or rejects a held call. Approval executes it, unless its agent
// does that itself. Of any number of deciders, one moves the call on.
func (g *Gate) Decide(ctx context.Context, id ident.ID, by auth.Principal, approve bool, note string) (Call, error) {
	c, private, err := g.Call(ctx, id)
	if err == nil {
		err = g.checkDecider(ctx, &c, by, approve)
	}
	if err != nil {
		return Call{}, err
	}
	e := next(c, private)
	e.Call.Review = &Review{Approved: approve, ApproverID: by.ID, ApproverName: by.Name, Note: clip(note, 1000), At: g.now()}
	if approve {
		c, err = g.approve(ctx, e)
	} else {
		err = g.close(ctx, e, Rejected)
		c = e.Call
	}
	if err != nil {
		return Call{}, err
	}
	if g.Decided != nil {
		g.Decided(context.WithoutCancel(ctx), c)
	}
	if c.Status == Blocked {
		return Call{}, fault.New(fault.CodeConflict, "the call has been blocked since it was held: %s", c.Reason)
	}
	return c, nil
}

func (g *Gate) checkDecider(ctx context.Context, c *Call, by auth.Principal, approve bool) error {
	if err := cmp.Or(by.Require(auth.Approve), by.RequireAgent(c.AgentID)); err != nil {
		return err
	}
	if c.Status != Pending {
		return fault.New(fault.CodeConflict, "the call's status is %s: only a pending call can be approved or rejected", c.Status)
	}
	if approve && by.ID == c.Principal.ID {
		attempt := Entry{Call: *c}
		attempt.note(SelfApproval, c.Tool)
		g.report(ctx, attempt.Events...)
		return fault.New(fault.CodeForbidden, "%s made this call, so someone else must approve it", by.Name)
	}
	if quarantined, err := g.isQuarantined(ctx, by.ID); err != nil || quarantined {
		return cmp.Or[error](err, fault.New(fault.CodeForbidden, "%s is quarantined", by.Name))
	}
	return nil
}

// approve judges the call again first, since the policy or the principal's
// standing may have changed while it waited.
func (g *Gate) approve(ctx context.Context, e *Entry) (Call, error) {
	c, p := &e.Call, e.Private
	a, err := g.agents.Get(c.AgentID)
	if err != nil {
		return Call{}, err
	}
	call := tool.Call{Tool: c.Tool, Arguments: p.Arguments, Claim: p.Claim, Customer: p.Customer, DetailsContact: p.DetailsContact}
	r := Request{Call: call, Agent: a, Principal: c.Principal, Door: c.Door, RunID: c.RunID, given: c.Context}
	switch decision := g.judge(ctx, &r); {
	case decision.Verdict == policy.Block && decision.Passing():
		return Call{}, fault.New(fault.CodeUnavailable, "the call stays pending: %s", decision.Reason)
	case decision.Verdict == policy.Block:
		c.Decision = decision
		err = g.close(ctx, e, Blocked)
	case c.Door == policy.Outside:
		c.Due = g.now().Add(a.Rulebook.Limits.Approval())
		g.mark(e, Approved)
		err = g.store.Enter(ctx, e)
	default:
		done, _, err := g.run(ctx, a, e, r.Call)
		return done, err
	}
	return *c, err
}

// close ends a call without executing it.
func (g *Gate) close(ctx context.Context, e *Entry, status Status) error {
	e.Call.FinishedAt = new(g.now())
	g.mark(e, status)
	a, _ := g.agents.Get(e.Call.AgentID) // a deleted agent has nobody to tell
	e.tell(a, tool.Result{})
	return g.store.Enter(ctx, e)
}

// Call returns a call as it stands now: one that is overdue is closed first.
func (g *Gate) Call(ctx context.Context, id ident.ID) (Call, Private, error) {
	c, private, err := g.store.Call(ctx, id)
	if err != nil || c.Due.IsZero() || g.now().Before(c.Due) {
		return c, private, err
	}
	e, status := next(c, private), Expired
	if c.Status == Running {
		status, e.Call.Result = Unknown, &Result{Error: tool.Unavailable, Cause: "the server stopped before it had recorded an answer"}
		e.note(OutcomeUnknown, c.Tool+": "+e.Call.Result.Cause)
	}
	if err = g.close(ctx, e, status); errors.Is(err, ErrMoved) {
		return g.store.Call(ctx, id)
	}
	return e.Call, private, err
}

// Calls lists calls as they stand now.
func (g *Gate) Calls(ctx context.Context, filter Filter) ([]Call, error) {
	if err := g.Sweep(ctx); err != nil {
		return nil, err
	}
	return g.store.Calls(ctx, filter)
}

// Sweep closes overdue calls: those that nobody decided on, and those that a
// crash left running.
func (g *Gate) Sweep(ctx context.Context) error {
	overdue, err := g.store.OverdueCalls(ctx, g.now())
	for _, id := range overdue {
		if _, _, err := g.Call(ctx, id); err != nil {
			return err
		}
	}
	return err
}
