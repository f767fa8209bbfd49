// Package mcp is the door for MCP clients. It offers an agent's tools to the
// holder of a key, and sends each call through the gate.
package mcp

import (
	"context"
	"log/slog"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/gate"
	"sahayak/internal/ident"
	"sahayak/internal/run"
)

const (
	// statelessRevision is the first without sessions.
	statelessRevision = "2026-07-28"
	// idleLimit ends a session, and a run, in which nothing happens.
	idleLimit = 30 * time.Minute
)

// Store is what the door needs from the database.
type Store interface {
	// Shared reports whether other servers use the database too.
	Shared() bool
	// JoinRun returns a session's run with that label. If none has been joined within
	// idle, it logs the one that begin returns.
	JoinRun(ctx context.Context, session, label string, idle time.Duration, begin func() *run.Run) (ident.ID, error)
	EndRuns(ctx context.Context, session string) error
	EndAllRuns(ctx context.Context) error
	AddEvents(ctx context.Context, events ...run.Event) error

	// Leave keeps a value for a while, for any server: for one Take, and any Peek before it.
	Leave(ctx context.Context, name string, value any, lifetime time.Duration) error
	Peek(ctx context.Context, name string, into any) (found bool, err error)
	Take(ctx context.Context, name string, into any) (found bool, err error)
}

// Config is what the door serves.
type Config struct {
	Gate  *gate.Gate
	Store Store
	// Stopping ends the streams that a graceful shutdown would otherwise wait for.
	Stopping context.Context
}

// Door serves MCP.
type Door struct {
	Config
	*Endpoint
	builtIns map[string]BuiltIn
	// atHome has the ids of the sessions that began on this server.
	atHome sync.Map
}

// Visit is one request of a client: whose it is, to which agent, and in which run.
type Visit = gate.Source

// BuiltIn is a tool that the door answers itself. It is no part of an agent's
// registry, so it checks its own arguments and records its own events. Grants,
// a halt and a quarantine hold for it too.
type BuiltIn struct {
	Tool *sdk.Tool
	Call func(ctx context.Context, v Visit, request *sdk.CallToolRequest) (*sdk.CallToolResult, error)
}

// New returns a Door.
func New(config Config) *Door {
	d := &Door{Config: config, builtIns: map[string]BuiltIn{}}
	server := sdk.NewServer(&sdk.Implementation{Name: "sahayak", Version: "1"}, &sdk.ServerOptions{
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}, Logging: &sdk.LoggingCapabilities{}},
	})
	d.serveTools(server)
	if d.Store.Shared() {
		server.AddReceivingMiddleware(d.shareSessions)
	}
	d.Endpoint = NewEndpoint(config.Stopping, server)
	return d
}

// Add offers a built-in tool to every client. It must be called before serving.
func (d *Door) Add(b BuiltIn) { d.builtIns[b.Tool.Name] = b }

// Close ends the sessions, and their runs unless another server can go on with them.
func (d *Door) Close() {
	if d.Endpoint.Close(); d.Store.Shared() {
		return
	}
	if err := d.Store.EndAllRuns(context.Background()); err != nil {
		slog.Warn("the ends of runs were not recorded", "error", err)
	}
}
