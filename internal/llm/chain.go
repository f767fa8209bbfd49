package llm

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"time"

	"sahayak/internal/auth"
	"sahayak/internal/llm/wire"
)

// Strategy orders a fallback chain.
type Strategy string

// ByLatency tries a provider that has not been timed yet first. ByWeight draws lots.
const (
	ByPriority Strategy = "priority"
	ByCost     Strategy = "cost"
	ByLatency  Strategy = "latency"
	ByWeight   Strategy = "weight"
)

// Strategies lists them all.
var Strategies = []Strategy{ByPriority, ByCost, ByLatency, ByWeight}

// Steering is a caller's wishes for one call. It narrows what the caller's
// limits allow, and never widens it.
type Steering struct {
	Providers, Residency []string
	Strategy             Strategy
}

func (b *backend) within(providers, regions []string) bool {
	return (len(providers) == 0 || b.isAmong(providers)) && (len(regions) == 0 || containsFold(regions, b.Region))
}

// chain returns every target that may serve a model, in the order to try them.
// Nothing outside it is ever used, for a call or from a cache.
func (c *catalog) chain(model string, limits *auth.ModelLimits, steering Steering, now time.Time) ([]target, error) {
	var chain []target
	for _, t := range c.targets[model] {
		if t.within(limits.Providers, limits.Residency) && t.within(steering.Providers, steering.Residency) {
			chain = append(chain, t)
		}
	}
	if len(chain) == 0 {
		return nil, c.whyNone(model, limits, steering)
	}
	if len(chain) == 1 {
		return chain, nil
	}
	ranks := make(map[target]float64, len(chain))
	for _, t := range chain {
		ranks[t] = t.rank(steering.Strategy, now)
	}
	slices.SortStableFunc(chain, func(a, b target) int { return cmp.Compare(ranks[a], ranks[b]) })
	return chain, nil
}

// rank is lowest for the target to try first.
func (t target) rank(strategy Strategy, now time.Time) float64 {
	switch health := t.read(now); {
	case health.rests(now):
		return math.Inf(1)
	case strategy == ByCost:
		return t.model.InputPrice + t.model.OutputPrice
	case strategy == ByLatency:
		return health.LatencyMS
	case strategy == ByWeight:
		return rand.ExpFloat64() / float64(t.Weight) // the least of these falls to each in proportion
	}
	return 0
}

func (c *catalog) whyNone(model string, limits *auth.ModelLimits, steering Steering) error {
	serves := func(providers ...[]string) bool {
		return slices.ContainsFunc(c.targets[model], func(t target) bool {
			return !slices.ContainsFunc(providers, func(names []string) bool { return !t.within(names, nil) })
		})
	}
	switch {
	case !serves():
		return wire.Fail(http.StatusNotFound, "model_not_found", "model: no provider serves %.200q", model)
	case !serves(limits.Providers):
		return wire.Fail(http.StatusForbidden, "provider_not_allowed", "model: no provider that this key may use serves %q", model)
	case !serves(limits.Providers, steering.Providers):
		return wire.Fail(http.StatusForbidden, "provider_not_allowed", "X-Sahayak-Provider: none of these serves %q to this key", model)
	}
	var regions []string
	for _, list := range [][]string{limits.Residency, steering.Residency} {
		if len(list) > 0 {
			regions = append(regions, strings.Join(list, " or "))
		}
	}
	return wire.Fail(http.StatusForbidden, "residency_unavailable", "residency: no provider serves %q in %.200s", model, strings.Join(regions, ", and also in "))
}

// Offer is a name that a caller can ask for, and who would serve it first.
type Offer struct{ Model, Provider string }

// Offers returns the models that a caller can reach, in order of name.
func (r *Router) Offers(limits auth.ModelLimits, steering Steering) (offers []Offer) {
	c := r.catalog.Load()
	for _, name := range slices.Sorted(maps.Keys(c.targets)) {
		if chain, err := c.chain(name, &limits, steering, r.now()); err == nil && name != Auto {
			offers = append(offers, Offer{name, chain[0].Name})
		}
	}
	return offers
}

// FirstModel returns the id of the model that a name stands for by priority,
// however its provider is doing.
func (r *Router) FirstModel(name string, limits auth.ModelLimits) (string, error) {
	c := r.catalog.Load()
	for _, t := range c.targets[name] {
		if t.within(limits.Providers, limits.Residency) {
			return t.model.ID, nil
		}
	}
	return "", c.whyNone(name, &limits, Steering{})
}
