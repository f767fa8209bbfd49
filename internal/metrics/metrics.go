// Package metrics counts what one server does, for Prometheus. No label takes its
// value from a request, so the number of series is bounded.
package metrics

import (
	"log/slog"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Metrics are a server's counts, and the handler that shows them.
type Metrics struct {
	http.Handler
	Requests *Requests
	Turns    *Turns
	Verdicts *Verdicts
	Models   *Models
}

// New returns Metrics that start from zero.
func New(version string, db Database) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), backlog{db})
	factory := promauto.With(registry)
	factory.NewGauge(prometheus.GaugeOpts{
		Name: "sahayak_build_info", Help: "Always 1, labelled with the version.", ConstLabels: prometheus.Labels{"version": version},
	}).Set(1)
	return &Metrics{
		Handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{
			// The rest matters most when the database does not answer.
			ErrorHandling: promhttp.ContinueOnError,
			ErrorLog:      slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
		}),
		Requests: newRequests(factory),
		Turns:    newTurns(factory),
		Verdicts: newVerdicts(factory),
		Models:   newModels(factory),
	}
}
