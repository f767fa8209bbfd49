package gate

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/ident"
	"sahayak/internal/policy"
	"sahayak/internal/receipt"
	"sahayak/internal/tool"
)

const unrecorded = "the decision could not be recorded"

// Outcome is a verdict as an outside agent hears it.
type Outcome string

// With Wait, a person has yet to decide.
const (
	Go   Outcome = "allow"
	Deny Outcome = "deny"
	Wait Outcome = "pending"
)

// Authorization is the answer to an agent that runs its own tools.
type Authorization struct {
	Outcome    Outcome          `json:"outcome" enum:"allow,deny,pending"`
	Reason     string           `json:"reason"`
	Risk       string           `json:"risk,omitempty"`
	Policy     string           `json:"policy,omitempty"`
	CallID     ident.ID         `json:"callId,omitempty" doc:"Report the result under this id."`
	ApprovalID ident.ID         `json:"approvalId,omitempty"`
	Receipt    *receipt.Receipt `json:"receipt,omitempty"`
}

// Authorize decides on a call that the agent executes itself, and executes
// nothing. The same call asked again waits for the same approval, and then uses
// it up. If approvalID is set, only that approval will do.
func (g *Gate) Authorize(ctx context.Context, r Request, approvalID ident.ID) Authorization {
	r.Door = policy.Outside
	decision := g.judge(ctx, &r)
	e, err := g.authorize(ctx, &r, decision, approvalID)
	if errors.Is(err, ErrMoved) {
		e, err = g.enterNew(ctx, &r, decision.Refuse(byApproval, "the approval has been used"))
	}
	if err != nil {
		return Authorization{Outcome: Deny, Reason: unrecorded, Risk: decision.Risk, Policy: policy.Failure}
	}

	c := &e.Call
	answer := Authorization{Outcome: Deny, Reason: c.Reason, Risk: c.Risk, Policy: c.Policy, CallID: c.ID, Receipt: e.Receipt}
	switch c.Status {
	case Pending:
		answer.Outcome, answer.ApprovalID = Wait, c.ID
	case Allowed:
		if answer.Outcome = Go; c.Review != nil {
			answer.Reason, answer.Policy = "approved by "+c.Review.ApproverName, byApproval
		}
	default:
		g.countDenial(ctx, r.Agent, r.Principal, c.Decision)
	}
	return answer
}

func (g *Gate) authorize(ctx context.Context, r *Request, decision policy.Decision, approvalID ident.ID) (e *Entry, err error) {
	named := approvalID != 0
	if decision.Verdict == policy.Approve && !named {
		unlock, err := g.holdAlone(ctx, r)
		if err != nil {
			return nil, err
		}
		defer unlock()
		if approvalID, err = g.store.HeldCall(ctx, r.identity()); err != nil {
			return nil, err
		}
	}
	if decision.Verdict == policy.Block || approvalID == 0 {
		return g.enterNew(ctx, r, decision)
	}

	held, private, err := g.Call(ctx, approvalID)
	switch {
	case err != nil && !fault.Is(err, fault.CodeNotFound):
		return nil, err
	case err != nil || !held.covers(r, private):
		decision = decision.Refuse(byApproval, "the approval is not for this principal, tool and arguments")
	case held.Status == Pending:
		return &Entry{Call: held}, nil
	case held.Status == Approved:
		return g.use(ctx, r, next(held, private))
	case named:
		decision = decision.Refuse(byApproval, "the approval is no longer usable: its call's status is %s", held.Status)
	}
	return g.enterNew(ctx, r, decision)
}

// use spends an approval. One that was asked for in a run ends with that run,
// whether or not the request names it.
func (g *Gate) use(ctx context.Context, r *Request, e *Entry) (*Entry, error) {
	switch by, reason := g.standing(ctx, r.Agent, r.Principal, e.Call.RunID); by {
	case "":
		g.mark(e, Allowed)
		return e, g.store.Enter(ctx, e)
	case byRun:
		e.Call.Decision = e.Call.Refuse(by, "%s", reason)
		return e, g.close(ctx, e, Blocked)
	default:
		return g.enterNew(ctx, r, e.Call.Refuse(by, "%s", reason))
	}
}

func (c *Call) covers(r *Request, private Private) bool {
	held := Request{Call: tool.Call{Tool: c.Tool, Arguments: private.Arguments}, Agent: r.Agent, Principal: c.Principal, Door: c.Door}
	return c.AgentID == r.Agent.ID && c.Verdict == policy.Approve && held.identity() == r.identity()
}

func (g *Gate) enterNew(ctx context.Context, r *Request, decision policy.Decision) (*Entry, error) {
	e, err := g.admit(ctx, r, decision)
	if err != nil {
		return nil, err
	}
	return e, g.store.Enter(ctx, e)
}

// Report records, once, what came of a call that its agent was allowed to make.
func (g *Gate) Report(ctx context.Context, id ident.ID, by auth.Principal, success bool, data any) (*receipt.Receipt, error) {
	c, private, err := g.Call(ctx, id)
	switch {
	case err != nil:
		return nil, err
	case c.Principal.ID != by.ID || c.Door != policy.Outside:
		return nil, fault.NotFound("call", id.String())
	case c.Status != Allowed:
		return nil, fault.New(fault.CodeConflict, "the call's status is %s: a result is reported once, for an allowed call", c.Status)
	}
	// After an erasure, the hash is salted with something that nobody keeps.
	private.Salt = cmp.Or(private.Salt, rand.Text())
	e := next(c, private)
	g.conclude(e, tool.Result{Success: success, Data: data})
	return e.Receipt, g.store.Enter(ctx, e)
}
