package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"sahayak/internal/agent"
	"sahayak/internal/api"
	"sahayak/internal/assist"
	"sahayak/internal/auth"
	"sahayak/internal/dashboard"
	"sahayak/internal/demo"
	"sahayak/internal/gate"
	"sahayak/internal/library"
	"sahayak/internal/llm"
	"sahayak/internal/mcp"
	"sahayak/internal/order"
	"sahayak/internal/outbound"
	"sahayak/internal/pipeline"
	"sahayak/internal/planner"
	"sahayak/internal/ticket"
	"sahayak/internal/tool"
	"sahayak/internal/upstream"
	"sahayak/internal/webhook"
)

// wire builds the parts from the inside out, each step on those before it.
func (a *App) wire(ctx, running context.Context) error {
	if err := a.openAccess(); err != nil {
		return err
	}
	if err := a.openOutside(ctx); err != nil {
		return err
	}
	if err := a.openAgents(ctx); err != nil {
		return err
	}
	if err := a.openGate(); err != nil {
		return err
	}
	a.openPipeline(running)
	return a.openDoors(running)
}

// openAccess sets up who may call, and which files they may be given.
func (a *App) openAccess() error {
	shelves, err := library.OpenShelves(a.config.ContextFolders, a.config.DataDir)
	if err != nil {
		return err
	}
	a.Library = &library.Library{Store: a.Store, Shelves: shelves}
	a.Users = auth.NewUsers(a.Store, a.config.Now)
	a.keys, err = auth.NewKeys(a.Store, a.config.AdminKey, a.config.Now)
	return err
}

// openOutside sets up what calls other servers, all through one client.
func (a *App) openOutside(ctx context.Context) (err error) {
	a.outbound, err = outbound.New(outbound.Config{AllowHosts: a.config.AllowHosts, Offline: a.config.Offline})
	if err != nil {
		return err
	}
	a.webhooks = webhook.NewService(a.Store, a.outbound, a.config.Now)
	a.models, err = llm.Open(ctx, llm.Config{
		Store: a.Store, Outbound: a.outbound, Now: a.config.Now, Fixed: a.config.Providers, Observe: a.metrics.Models.Observe,
	})
	if err != nil {
		return err
	}
	a.Upstreams, err = upstream.Open(ctx, a.Store, a.outbound, a.config.MCPCommands)
	return err
}

func (a *App) openAgents(ctx context.Context) (err error) {
	db, ablation := a.Store, a.config.Ablation
	a.Agents, err = agent.OpenRegistry(ctx, db, agent.Compiler{
		Models: &agent.Models{Store: db, Cache: a.config.ModelCache, IntentOptions: ablation.Intent, FAQOptions: ablation.FAQ},
		Tools:  tool.Builder{Orders: order.NewFinder(db, a.config.Now), Outbound: a.outbound, Samples: db, Upstreams: a.Upstreams},
	}, a.config.Now)
	if err != nil {
		return err
	}
	if err := db.Once(ctx, "demo", func() error { return demo.Install(ctx, a.Agents, db) }); err != nil {
		return fmt.Errorf("set up the demo store: %w", err)
	}
	if db.Shared() {
		return a.Agents.Refresh(ctx) // the demo may be another server's work
	}
	return nil
}

// openGate also sets up the planner, whose plans go on when a held call is decided.
func (a *App) openGate() error {
	a.Gate = gate.New(a.Store, a.Agents, a.config.Now)
	a.planner = &planner.Planner{
		Mode: cmp.Or(planner.Mode(a.config.PlannerMode), planner.Auto), Model: cmp.Or(a.config.PlannerModel, llm.Auto),
		Models: a.models, Gate: a.Gate, Agents: a.Agents, Store: a.Store,
	}
	a.Gate.Decided, a.Gate.Judged = a.planner.Resume, a.metrics.Verdicts.Observe
	return a.planner.Mode.Validate()
}

func (a *App) openPipeline(running context.Context) {
	a.Pipeline = &pipeline.Pipeline{
		Agents:     a.Agents,
		Gate:       a.Gate,
		Assistant:  assist.New(running, a.models, a.Store),
		Identities: auth.Identities{Store: a.Store, Now: a.config.Now},
		Store:      a.Store,
		Now:        a.config.Now,
		Observe:    a.metrics.Turns.Observe,
		NoSafety:   a.config.Ablation.NoSafety,
		NoGuard:    a.config.Ablation.NoGuard,
	}
}

func (a *App) openDoors(running context.Context) error {
	a.MCP = mcp.New(mcp.Config{Gate: a.Gate, Store: a.Store, Stopping: running})
	a.MCP.Add(mcp.GetContext(a.Library))
	server, err := api.New(api.Config{
		Pipeline:   a.Pipeline,
		Agents:     a.Agents,
		Gate:       a.Gate,
		Planner:    a.planner,
		Desk:       ticket.NewDesk(a.Store, a.config.Now),
		Webhooks:   a.webhooks,
		Keys:       a.keys,
		Users:      a.Users,
		Identities: a.Pipeline.Identities,
		Models:     a.models,
		Library:    a.Library,
		Upstreams:  a.Upstreams,
		MCP:        a.MCP,
		Metrics:    a.metrics,
		Store:      a.Store,
		Retention:  a.config.Retention,
		Notices:    a.notices,
		Now:        a.config.Now,

		TrustedProxies:      a.config.TrustedProxies,
		PublicRatePerMinute: a.config.PublicRatePerMinute,
		MaxConnections:      a.config.MaxConnections,
		Ready:               a.ready.check,
		Stopping:            running.Done(),
	})
	if err != nil {
		return err
	}
	a.Handler = server
	return errors.Join(dashboard.Mount(server.Engine), dashboard.MountWidget(server.Engine, a.Agents))
}
