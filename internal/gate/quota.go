package gate

import (
	"context"
	"fmt"
	"time"

	"sahayak/internal/policy"
)

// Counter is one principal's use of a quota in the present window.
type Counter struct {
	policy.Quota
	Key  string
	Ends time.Time
}

// checkQuotas blocks a call that is over a quota. A blocked call spends nothing.
func (g *Gate) checkQuotas(ctx context.Context, r *Request, decision policy.Decision, spend bool) policy.Decision {
	quotas := r.Agent.Rulebook.Quotas(r.Principal.ID, r.Tool)
	if len(quotas) == 0 || r.Continued || decision.Verdict == policy.Block {
		return decision
	}
	counters, now := make([]Counter, len(quotas)), g.now()
	for i, quota := range quotas {
		window := time.Duration(quota.WindowSeconds) * time.Second
		ends := now.Truncate(window).Add(window)
		counters[i] = Counter{quota, fmt.Sprintf("%q %d", []string{r.Agent.ID, quota.Name, r.Principal.ID}, ends.Unix()), ends}
	}
	switch full, err := g.store.SpendQuotas(ctx, counters, spend); {
	case err != nil:
		return decision.Refuse(policy.Failure, "a quota could not be counted")
	case full != nil:
		return decision.Refuse("quota:"+full.Name, "the quota %q of %d calls is used up until %s", full.Name, full.Limit, full.Ends.Format(time.RFC3339))
	}
	return decision
}
