// Package gate is the one way to run a tool, whichever door the call came in
// by. It decides, records, and only then executes. Any doubt blocks.
package gate

import (
	"context"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/ident"
	"sahayak/internal/nlu/language"
	"sahayak/internal/policy"
	"sahayak/internal/ticket"
	"sahayak/internal/tool"
)

// ErrMoved means that an Entry was not stored because someone else moved its
// call on first, or took its step.
var ErrMoved = fault.New(fault.CodeConflict, "someone else has just dealt with the call")

// Store is what the gate needs from the database.
type Store interface {
	ticket.Registry
	// Lock waits until nobody else holds the name, on any server.
	Lock(ctx context.Context, name string) (unlock func(), err error)
	// Enter stores an entry whole or not at all. If it is Durable, Enter waits for
	// the commit and signs its receipt.
	Enter(ctx context.Context, entry *Entry) error
	// Call also returns what is sealed with the call, which is zero once erased.
	Call(ctx context.Context, id ident.ID) (Call, Private, error)
	Calls(ctx context.Context, filter Filter) ([]Call, error)
	// HeldCall returns the pending or approved call with the identity, or 0.
	HeldCall(ctx context.Context, identity string) (ident.ID, error)
	// UncollectedCall returns the latest held call with the identity, unless it has
	// been collected. CollectCall fails with ErrMoved for all callers but one.
	UncollectedCall(ctx context.Context, identity string) (ident.ID, error)
	CollectCall(ctx context.Context, id ident.ID) error
	// OverdueCalls returns some of the calls whose Due has passed.
	OverdueCalls(ctx context.Context, now time.Time) ([]ident.ID, error)

	// SpendQuotas returns the first counter that is full. If none is, and spend
	// is set, it adds one to each.
	SpendQuotas(ctx context.Context, counters []Counter, spend bool) (full *Counter, err error)

	Quarantined(ctx context.Context, principalID string) (bool, error)
	// AddQuarantine and LiftQuarantine store the event only if they change anything.
	AddQuarantine(ctx context.Context, event Event) error
	LiftQuarantine(ctx context.Context, event Event) error

	// GivenContext is zero unless the principal asked for context in the run, at since or later.
	GivenContext(ctx context.Context, agentID, principalID string, runID, since ident.ID) (policy.Context, error)

	AddOutsideRun(ctx context.Context, r Run) error
	OutsideRun(ctx context.Context, id ident.ID) (Run, error)
	// ChangeOutsideRun stores what change makes of a run, with the events that it returns.
	ChangeOutsideRun(ctx context.Context, id ident.ID, change func(*Run) []Event) (Run, error)
}

// Agents finds an agent's current snapshot.
type Agents interface {
	Get(id string) (*agent.Snapshot, error)
}

// Gate judges calls and runs them.
type Gate struct {
	// Decided, if set before use, hears of each held call that a person has
	// decided on, once it has been executed or refused.
	Decided func(context.Context, Call)
	// Judged, if set before use, hears the verdict on each call that is no test or preview.
	Judged func(policy.Door, policy.Verdict)

	store  Store
	agents Agents
	now    func() time.Time
	watch  *watch
}

// New returns a Gate.
func New(store Store, agents Agents, now func() time.Time) *Gate {
	return &Gate{store: store, agents: agents, now: func() time.Time { return now().UTC() }, watch: newWatch()}
}

// holdAlone makes equal calls wait for one approval, even if they come at once.
func (g *Gate) holdAlone(ctx context.Context, r *Request) (unlock func(), err error) {
	return g.store.Lock(ctx, "call "+r.identity())
}

// Request is a call, and all that the server has established about it.
type Request struct {
	tool.Call
	Agent     *agent.Snapshot
	Principal auth.Principal
	Door      policy.Door
	// For is the id of whoever the principal acts for, whose quarantine bars the call too.
	For string

	RunID ident.ID
	// Step, counted from 1, is taken only once within its run.
	Step           int
	ConversationID string
	Language       language.Language
	// Veto is a reason to block that the door already has.
	Veto string
	// Continued marks a further round of a call that quotas have already counted.
	Continued bool

	given *policy.Context
}

// Preview returns what would be decided on a call. It records and counts nothing.
func (g *Gate) Preview(ctx context.Context, r Request) policy.Decision {
	return g.checkQuotas(ctx, &r, g.judge(ctx, &r), false)
}

// Submit decides on a call, records it and, if it is allowed, executes it. An
// error means that nothing was recorded and nothing was done.
func (g *Gate) Submit(ctx context.Context, r Request) (Call, error) {
	entry, err := g.admit(ctx, &r, g.judge(ctx, &r))
	if err != nil {
		return Call{}, err
	}
	if entry.Call.Status == Allowed {
		done, _, err := g.run(ctx, r.Agent, entry, r.Call)
		return done, err
	}
	return entry.Call, g.store.Enter(ctx, entry)
}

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
