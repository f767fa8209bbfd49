// Package gate is the one way to run a tool, whichever door the call came in
// by. It decides, records, and only then executes. Any doubt blocks.
package gate

import (
	"context"
	"time"

	"github.com/maypok86/otter/v2"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/ident"
	"sahayak/internal/nlu/language"
	"sahayak/internal/policy"
	"sahayak/internal/tool"
)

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
	// quarantined spares each call a query.
	quarantined *otter.Cache[string, bool]
}

// New returns a Gate.
func New(store Store, agents Agents, now func() time.Time) *Gate {
	return &Gate{store: store, agents: agents, now: func() time.Time { return now().UTC() }, quarantined: newQuarantineCache()}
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
