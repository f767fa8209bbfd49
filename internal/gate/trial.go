package gate

import (
	"context"

	"sahayak/internal/agent"
	"sahayak/internal/policy"
)

// Trial is what a draft policy would have made of past calls.
type Trial struct {
	Tried   int          `json:"tried"`
	Changes []Difference `json:"changes" doc:"The calls that the draft and the current policy give different verdicts."`
}

// Difference is one call under two policies. If the call is masked, both saw it so.
type Difference struct {
	Call    Call            `json:"call"`
	Current policy.Decision `json:"current"`
	Draft   policy.Decision `json:"draft"`
}

// Try judges an agent's latest calls by its current policy and by a draft's.
// Quotas and kill switches play no part.
func (g *Gate) Try(ctx context.Context, current, draft *agent.Snapshot, limit int) (Trial, error) {
	calls, err := g.store.Calls(ctx, Filter{Agents: []string{current.ID}, Limit: limit})
	trial := Trial{Tried: len(calls), Changes: []Difference{}}
	for _, c := range calls {
		in := &policy.Input{Principal: c.Principal, Door: c.Door, Tool: c.Tool, Arguments: c.Arguments, Context: c.Context}
		if d := (Difference{c, current.Rulebook.Decide(ctx, in), draft.Rulebook.Decide(ctx, in)}); d.Current.Verdict != d.Draft.Verdict {
			trial.Changes = append(trial.Changes, d)
		}
	}
	return trial, err
}
