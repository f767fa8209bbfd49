// Package app wires the parts together, and starts and stops them.
package app

import (
	"context"
	"errors"
	"net/http"
	"sync"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/gate"
	"sahayak/internal/library"
	"sahayak/internal/live"
	"sahayak/internal/llm"
	"sahayak/internal/mcp"
	"sahayak/internal/metrics"
	"sahayak/internal/outbound"
	"sahayak/internal/pipeline"
	"sahayak/internal/planner"
	"sahayak/internal/store"
	"sahayak/internal/upstream"
	"sahayak/internal/webhook"
)

// App is a running installation, and the handler that serves it.
type App struct {
	http.Handler
	Agents    *agent.Registry
	Gate      *gate.Gate
	Library   *library.Library
	Pipeline  *pipeline.Pipeline
	Store     *store.Store
	Users     *auth.Users
	Upstreams *upstream.Pool
	MCP       *mcp.Door

	config   Config
	notices  live.Bus
	keys     *auth.Keys
	outbound *outbound.Client
	models   *llm.Router
	planner  *planner.Planner
	webhooks *webhook.Service
	metrics  *metrics.Metrics
	ready    readiness

	stop       context.CancelFunc
	background sync.WaitGroup
}

// Open prepares the data folder and everything that serves from it. ctx bounds
// the opening alone: the App runs until Close.
func Open(ctx context.Context, config Config) (*App, error) {
	config = config.withDefaults()
	notices := &live.Local{}
	db, err := OpenStore(ctx, config, notices)
	if err != nil {
		return nil, err
	}
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	a := &App{
		Store: db, config: config, notices: notices, stop: stop,
		metrics: metrics.New(Version(), db), ready: readiness{probe: db.Probe},
	}
	if err := a.wire(ctx, running); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	a.startBackground(running)
	return a, nil
}

// Close ends background work and commits every queued run.
func (a *App) Close() error {
	a.stop()
	a.background.Wait()
	if a.Pipeline != nil {
		a.Pipeline.Assistant.Wait()
	}
	if a.MCP != nil {
		a.MCP.Close()
	}
	if a.Upstreams != nil {
		a.Upstreams.Close()
	}
	return a.Store.Close()
}
