// Package app wires the parts together, and starts and stops them.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"path/filepath"
	"sync"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/api"
	"sahayak/internal/assist"
	"sahayak/internal/auth"
	"sahayak/internal/dashboard"
	"sahayak/internal/demo"
	"sahayak/internal/gate"
	"sahayak/internal/library"
	"sahayak/internal/live"
	"sahayak/internal/llm"
	"sahayak/internal/mcp"
	"sahayak/internal/metrics"
	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/order"
	"sahayak/internal/outbound"
	"sahayak/internal/overview"
	"sahayak/internal/pipeline"
	"sahayak/internal/privacy"
	"sahayak/internal/store"
	"sahayak/internal/ticket"
	"sahayak/internal/tool"
	"sahayak/internal/upstream"
	"sahayak/internal/webhook"
)

// DefaultPublicRate is how many requests a minute one address may make without a
// key. A mobile network puts many customers behind one address.
const DefaultPublicRate = 1800

// Config is how an installation is set up. Only DataDir is required.
type Config struct {
	DataDir string
	// Database is the URL of a PostgreSQL database, to use in place of SQLite.
	Database  string
	AdminKey  string
	MasterKey string
	// AllowHosts are the private hosts and ranges that outbound calls may reach.
	AllowHosts          []string
	TrustedProxies      []string
	PublicRatePerMinute int
	MaxConnections      int
	// ContextFolders are the only folders whose files outside agents may be given.
	ContextFolders []string
	// Providers serve models beside those that are stored.
	Providers []llm.Provider
	// PlannerMode is auto, model or local; PlannerModel is the model that it asks.
	PlannerMode, PlannerModel string
	// MCPCommands is the file that lists the MCP servers to run as commands.
	MCPCommands string
	// NoMigrationBackup says that the operator takes their own before an upgrade.
	NoMigrationBackup bool
	// Drain is how long Serve goes on serving, while not ready, once it is told to stop.
	Drain     time.Duration
	Retention privacy.Retention
	// Offline makes every outbound call fail.
	Offline bool
	// Now is time.Now unless a test sets it.
	Now      func() time.Time
	Ablation Ablation
}

// DatabasePath is where the SQLite database is, or will be.
func (c Config) DatabasePath() string { return filepath.Join(c.DataDir, "sahayak.db") }

// Ablation switches parts off, so that an evaluation can measure what each adds.
type Ablation struct {
	Intent            intent.Options
	FAQ               faq.Options
	NoSafety, NoGuard bool
}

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

	stop           context.CancelFunc
	background     sync.WaitGroup
	maxConnections int
	metrics        *metrics.Metrics
	ready          readiness
	drain          time.Duration
}

// Open prepares the data folder and everything that serves from it.
func Open(ctx context.Context, config Config) (_ *App, err error) {
	if config.Now == nil {
		config.Now = time.Now
	}
	notices := &live.Local{}
	db, err := OpenStore(ctx, config, notices)
	if err != nil {
		return nil, err
	}
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	a := &App{Store: db, Users: auth.NewUsers(db, config.Now), stop: stop, maxConnections: cmp.Or(config.MaxConnections, DefaultMaxConnections)}
	a.metrics, a.ready.probe, a.drain = metrics.New(Version(), db), db.Probe, config.Drain
	defer func() {
		if err != nil {
			err = errors.Join(err, a.Close())
		}
	}()

	a.Library = &library.Library{Store: db}
	if a.Library.Shelves, err = library.OpenShelves(config.ContextFolders, config.DataDir); err != nil {
		return nil, err
	}
	keys, err := auth.NewKeys(db, config.AdminKey, config.Now)
	if err != nil {
		return nil, err
	}
	client, err := outbound.New(outbound.Config{AllowHosts: config.AllowHosts, Offline: config.Offline})
	if err != nil {
		return nil, err
	}
	models, err := llm.Open(ctx, llm.Config{Store: db, Outbound: client, Now: config.Now, Fixed: config.Providers, Observe: a.metrics.Models.Observe})
	if err != nil {
		return nil, err
	}
	if a.Upstreams, err = upstream.Open(ctx, db, client, config.MCPCommands); err != nil {
		return nil, err
	}
	if a.Agents, err = agent.OpenRegistry(ctx, db, agent.Compiler{
		Models: &agent.Models{Store: db, IntentOptions: config.Ablation.Intent, FAQOptions: config.Ablation.FAQ},
		Tools:  tool.Builder{Orders: order.NewFinder(db, config.Now), Outbound: client, Samples: db, Upstreams: a.Upstreams},
	}, config.Now); err != nil {
		return nil, err
	}
	if err := db.Once(ctx, "demo", func() error { return demo.Install(ctx, a.Agents, db) }); err != nil {
		return nil, fmt.Errorf("set up the demo store: %w", err)
	}

	if db.Shared() {
		if err := a.Agents.Refresh(ctx); err != nil { // the demo may be another server's work
			return nil, err
		}
		a.background.Go(func() { live.Follow(running, notices, live.Agents, a.Agents.Refresh) })
		a.background.Go(func() { live.Follow(running, notices, live.Models, models.Refresh) })
		a.background.Go(func() { live.Follow(running, notices, live.Upstreams, a.Upstreams.Refresh) })
	}

	plans, err := a.openGate(running, config, models)
	if err != nil {
		return nil, err
	}

	a.MCP = mcp.New(mcp.Config{Gate: a.Gate, Store: db, Stopping: running})
	a.MCP.Add(mcp.GetContext(a.Library))

	identities := auth.Identities{Store: db, Now: config.Now}
	a.Pipeline = &pipeline.Pipeline{
		Assistant: assist.New(running, models, db),
		Agents:    a.Agents, Store: db, Identities: identities, Now: config.Now,
		Gate:     a.Gate,
		Observe:  a.metrics.Turns.Observe,
		NoSafety: config.Ablation.NoSafety, NoGuard: config.Ablation.NoGuard,
	}
	webhooks := webhook.NewService(db, client, config.Now)
	server, err := api.New(api.Config{
		Pipeline: a.Pipeline, Agents: a.Agents, Desk: ticket.NewDesk(db, config.Now), Keys: keys, Identities: identities,
		Users: a.Users, Webhooks: webhooks, Store: db, Notices: notices, Now: config.Now, Stopping: running.Done(),
		Models: models, Gate: a.Gate, Planner: plans, Upstreams: a.Upstreams, MCP: a.MCP, Library: a.Library,
		Metrics: a.metrics, Ready: a.ready.check,
		Retention:      config.Retention,
		TrustedProxies: config.TrustedProxies, PublicRatePerMinute: cmp.Or(config.PublicRatePerMinute, DefaultPublicRate),
		MaxConnections: a.maxConnections,
	})
	if err != nil {
		return nil, err
	}
	if err := errors.Join(dashboard.Mount(server.Engine), dashboard.MountWidget(server.Engine, a.Agents)); err != nil {
		return nil, err
	}
	a.Handler = server
	a.background.Go(func() { a.sweep(running) })
	a.background.Go(func() { config.Retention.KeepUp(running, db, config.Now) })
	a.background.Go(func() { overview.KeepUp(running, db) })
	a.background.Go(func() {
		if err := webhooks.Run(running); err != nil && running.Err() == nil {
			slog.Error("webhooks are queued but will not be sent until a restart", "error", err)
		}
	})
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

func (a *App) sweep(ctx context.Context) {
	for tick := time.Tick(10 * time.Minute); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			if err := a.Store.Sweep(ctx); err != nil && ctx.Err() == nil {
				slog.Warn("expired rows were not deleted", "error", err)
			}
		}
	}
}
