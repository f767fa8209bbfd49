package auth

import (
	"context"
	"math"
	"slices"

	"sahayak/internal/fault"
)

const maxCacheSeconds = 7 * 24 * 60 * 60

// ModelLimits are the terms on which a caller uses language models. The zero
// value allows every provider, and keeps no content.
type ModelLimits struct {
	Providers     []string `json:"providers,omitempty" maxItems:"100" doc:"Names or ids of the only providers that may be used."`
	Residency     []string `json:"residency,omitempty" maxItems:"100" doc:"The only regions that may be used."`
	MonthlyBudget float64  `json:"monthlyBudget,omitempty" doc:"US dollars in a UTC calendar month."`
	MonthlyTokens int64    `json:"monthlyTokens,omitempty" doc:"Input and output tokens in a UTC calendar month."`
	Mask          bool     `json:"mask,omitempty" doc:"Masks personal data before it leaves, and refuses what cannot be masked."`
	CacheSeconds  int      `json:"cacheSeconds,omitempty" doc:"How long a reply is kept for an identical request."`
	LogContent    bool     `json:"logContent,omitempty" doc:"Keeps requests and replies in the log, masked."`
}

func (l ModelLimits) validate() error {
	switch {
	case slices.Contains(l.Providers, ""):
		return fault.Invalid("modelLimits.providers", "must not hold an empty name")
	case slices.Contains(l.Residency, ""):
		return fault.Invalid("modelLimits.residency", "must not hold an empty region")
	case !(l.MonthlyBudget >= 0) || math.IsInf(l.MonthlyBudget, 0):
		return fault.Invalid("modelLimits.monthlyBudget", "must be an amount of 0 or more")
	case l.MonthlyTokens < 0:
		return fault.Invalid("modelLimits.monthlyTokens", "must not be negative")
	case l.CacheSeconds < 0 || l.CacheSeconds > maxCacheSeconds:
		return fault.Invalid("modelLimits.cacheSeconds", "must be between 0 and %d", maxCacheSeconds)
	}
	return nil
}

// Limit replaces a key's model limits, as promptly as Revoke ends it.
func (k *Keys) Limit(ctx context.Context, id string, limits ModelLimits) error {
	if err := limits.validate(); err != nil {
		return err
	}
	defer k.recent.InvalidateAll()
	return k.store.LimitKey(ctx, id, limits)
}
