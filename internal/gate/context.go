package gate

import (
	"context"
	"time"

	"sahayak/internal/ident"
)

// contextMemory is how long context that was given outside any run counts.
const contextMemory = time.Hour

// recall finds what the caller has been given to read, if the policy asks.
func (g *Gate) recall(ctx context.Context, r *Request) error {
	if r.given != nil || !r.Agent.Rulebook.ReadsContext(r.Tool) {
		return nil
	}
	var since ident.ID
	if r.RunID == 0 {
		since = ident.At(g.now().Add(-contextMemory))
	}
	given, err := g.store.GivenContext(ctx, r.Agent.ID, r.Principal.ID, r.RunID, since)
	if given.DecisionID != "" {
		r.given = &given
	}
	return err
}
