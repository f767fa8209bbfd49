package gate

import (
	"context"

	"sahayak/internal/policy"
	"sahayak/internal/tool"
)

// Relay is Submit for an MCP client, which has no way to poll. It repeats a held
// call instead: that waits for the same approval, and then collects the outcome,
// once. The result is unmasked, and zero unless the call was executed just now.
func (g *Gate) Relay(ctx context.Context, r Request) (Call, tool.Result, error) {
	r.Door = policy.MCP
	decision := g.judge(ctx, &r)
	if decision.Verdict == policy.Approve {
		unlock, err := g.holdAlone(ctx, &r)
		if err != nil {
			return Call{}, tool.Result{}, err
		}
		defer unlock()
	}
	// A policy that has been loosened since must not make a held call run twice.
	if t := r.Agent.Toolset[r.Tool]; decision.Verdict == policy.Approve || decision.Verdict == policy.Allow && t.Category != tool.ReadOnly {
		if held, err := g.collect(ctx, &r); err != nil || held.ID != 0 {
			return held, tool.Result{}, err
		}
	}

	e, err := g.admit(ctx, &r, decision)
	if err != nil {
		return Call{}, tool.Result{}, err
	}
	var result tool.Result
	switch c := &e.Call; {
	case c.Status == Blocked:
		g.countDenial(ctx, r.Agent, r.Principal, c.Decision)
	case c.Status == Allowed && c.hasEffect():
		return g.run(ctx, r.Agent, e, r.Call)
	case c.Status == Allowed:
		// A read is recorded once, with its result, and ends if its caller hangs up.
		r.Caller = c.caller()
		result = execute(ctx, r.Agent, r.Door, r.Call)
		g.conclude(e, result)
	}
	return e.Call, result, g.store.Enter(ctx, e)
}

// collect returns the held call that a request repeats, or a zero Call.
func (g *Gate) collect(ctx context.Context, r *Request) (Call, error) {
	id, err := g.store.UncollectedCall(ctx, r.identity())
	if err != nil || id == 0 {
		return Call{}, err
	}
	held, _, err := g.Call(ctx, id)
	switch {
	case err != nil || held.FinishedAt == nil:
		return held, err
	case g.now().Sub(*held.FinishedAt) > r.Agent.Rulebook.Limits.Approval():
		return Call{}, nil
	}
	return held, g.store.CollectCall(ctx, id)
}

// Bar returns why a principal may not use a tool that is outside the registry, or "".
func (g *Gate) Bar(ctx context.Context, from Source, toolName string) string {
	_, reason := g.standing(ctx, from.Agent, from.Principal, from.outsideRun())
	if reason == "" && !from.Agent.Rulebook.Granted(from.Principal.ID, toolName) {
		return toolName + " is not granted to this principal"
	}
	return reason
}
