package gate

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/maypok86/otter/v2"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/policy"
)

// burstWindow is the time within which denials count as one burst.
const burstWindow = time.Minute

// Quarantine bars a principal from every call.
type Quarantine struct {
	Principal string    `json:"principal"`
	AgentID   string    `json:"agentId" doc:"The agent with which it began."`
	Reason    string    `json:"reason"`
	Since     time.Time `json:"since"`
}

func newQuarantineCache() *otter.Cache[string, bool] {
	return otter.Must(&otter.Options[string, bool]{
		MaximumSize:      10_000,
		ExpiryCalculator: otter.ExpiryWriting[string, bool](auth.RevocationDelay),
	})
}

func (g *Gate) isQuarantined(ctx context.Context, principalID string) (bool, error) {
	return g.quarantined.Get(ctx, principalID, otter.LoaderFunc[string, bool](g.store.Quarantined))
}

// countDenial quarantines a principal that is denied again and again. Denials
// that are not its doing do not count, and nor does a principal that could clear
// its own quarantine.
func (g *Gate) countDenial(ctx context.Context, a *agent.Snapshot, p auth.Principal, denial policy.Decision) {
	limit := a.Rulebook.Limits.QuarantineDenials
	if denial.Passing() || denial.Policy == byQuarantine || p.Has(auth.Manage) {
		return
	}
	burst, err := g.store.CountDenial(ctx, p.ID, limit, burstWindow)
	if burst {
		err = g.Quarantine(ctx, a.ID, p.ID, fmt.Sprintf("%s was denied %d times within a minute", p.Name, limit))
	}
	if err != nil {
		slog.ErrorContext(ctx, "a denial did not count towards a quarantine", "principal", p.ID, "error", err)
	}
}

// Quarantine blocks all of a principal's calls, with every agent, until it is
// cleared. The agent is the one whose operators answer for it.
func (g *Gate) Quarantine(ctx context.Context, agentID, principalID, reason string) error {
	defer g.quarantined.Invalidate(principalID)
	return g.store.AddQuarantine(ctx, newEvent(Quarantined, agentID, principalID, 0, reason))
}

// Clear ends a quarantine.
func (g *Gate) Clear(ctx context.Context, agentID, principalID string, by auth.Principal) error {
	defer g.quarantined.Invalidate(principalID)
	return g.store.LiftQuarantine(ctx, newEvent(QuarantineCleared, agentID, principalID, 0, "cleared by "+by.Name))
}
