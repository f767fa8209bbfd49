package metrics

import (
	"cmp"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"sahayak/internal/llm"
)

// Models counts calls to language models, by the providers that an admin has named.
type Models struct {
	calls, tokens, dollars *prometheus.CounterVec
	seconds                *prometheus.HistogramVec
}

func newModels(factory promauto.Factory) *Models {
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	return &Models{
		calls:   counter("sahayak_model_calls_total", "Calls to language models.", "provider", "outcome"),
		tokens:  counter("sahayak_model_tokens_total", "Tokens sent to and received from language models.", "provider", "direction"),
		dollars: counter("sahayak_model_cost_dollars_total", "What calls to language models cost.", "provider"),
		seconds: factory.NewHistogramVec(prometheus.HistogramOpts{
			Name: "sahayak_model_call_duration_seconds", Help: "Time that a call took, fallbacks included, unless the cache answered.",
			Buckets: prometheus.ExponentialBuckets(.125, 2, 10),
		}, []string{"provider"}),
	}
}

// Observe counts one call.
func (m *Models) Observe(call llm.UsageRow) {
	provider, outcome := cmp.Or(call.Provider, "none"), "ok"
	switch {
	case call.Failures > 0:
		outcome = "failed"
	case call.CacheHits > 0:
		m.calls.WithLabelValues(provider, "cached").Inc()
		return
	}
	m.calls.WithLabelValues(provider, outcome).Inc()
	m.seconds.WithLabelValues(provider).Observe(call.LatencyMS / 1000)
	// A counter panics at a negative number, and these come from the provider.
	m.tokens.WithLabelValues(provider, "input").Add(float64(max(call.InputTokens, 0)))
	m.tokens.WithLabelValues(provider, "output").Add(float64(max(call.OutputTokens, 0)))
	m.dollars.WithLabelValues(provider).Add(max(call.Cost, 0))
}
