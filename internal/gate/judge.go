package gate

import (
	"context"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/ident"
	"sahayak/internal/policy"
	"sahayak/internal/tool"
)

// finalize turns a decision into the final one, which counts unless it is for a test.
func (g *Gate) finalize(ctx context.Context, r *Request, decision policy.Decision, counts bool) policy.Decision {
	decision = g.checkQuotas(ctx, r, decision, counts)
	if counts && g.Judged != nil {
		g.Judged(r.Door, decision.Verdict)
	}
	return decision
}

// judge decides by all but quotas.
func (g *Gate) judge(ctx context.Context, r *Request) policy.Decision {
	if r.Arguments == nil {
		r.Arguments = tool.Arguments{}
	}
	refusal := policy.Decision{}
	if t := r.Agent.Toolset[r.Tool]; t != nil {
		refusal = policy.Default(t.Category)
	}
	if r.Veto != "" {
		return refusal.Refuse(string(r.Door), "%s", r.Veto)
	}
	outsideRun := r.RunID
	if r.Door != policy.Outside {
		outsideRun = 0
	}
	if by, reason := g.standing(ctx, r.Agent, r.Principal, outsideRun); by != "" {
		return refusal.Refuse(by, "%s", reason)
	}
	if r.For != "" {
		if by, reason := g.standing(ctx, r.Agent, auth.Principal{ID: r.For}, 0); by != "" {
			return refusal.Refuse(by, "%s", reason)
		}
	}
	if err := g.recall(ctx, r); err != nil {
		return refusal.Refuse(policy.Failure, "the database could not be read")
	}
	return r.Agent.Rulebook.Decide(ctx, &policy.Input{Principal: r.Principal, Door: r.Door, Tool: r.Tool, Arguments: r.Arguments, Context: r.given})
}

// The names of what can refuse a call, besides the parts of a policy.
const (
	byQuarantine = "quarantine"
	byRun        = "run"
	byApproval   = "approval"
)

// standing says what bars a principal from doing anything at all, if something does.
func (g *Gate) standing(ctx context.Context, a *agent.Snapshot, p auth.Principal, runID ident.ID) (by, reason string) {
	if a.Rulebook.Halted {
		return policy.Halted, "an operator has halted all calls"
	}
	quarantined, err := g.isQuarantined(ctx, p.ID)
	if quarantined {
		return byQuarantine, "the principal is quarantined until an operator clears it"
	}
	if err == nil && runID != 0 {
		var run Run
		run, err = g.store.OutsideRun(ctx, runID)
		if fault.Is(err, fault.CodeNotFound) || err == nil && (run.Principal != p.ID || run.AgentID != a.ID) {
			return byRun, "runId is none of this principal's runs with this agent"
		}
		if run.Stopped != "" {
			return byRun, "the run is stopped: " + run.Stopped
		}
	}
	if err != nil {
		return policy.Failure, "the database could not be read"
	}
	return "", ""
}
