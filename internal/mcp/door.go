// Package mcp is the door for MCP clients. It offers an agent's tools to the
// holder of a key, and sends each call through the gate.
package mcp

import (
	"context"
	"time"

	"github.com/maypok86/otter/v2"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/gate"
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
	StartRun(ctx context.Context, r *run.Run) error
	AddEvents(ctx context.Context, events ...run.Event) error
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
	runs     *runs
	rounds   *otter.Cache[string, round]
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
	d := &Door{Config: config, builtIns: map[string]BuiltIn{}, runs: newRuns(config.Store), rounds: newRounds()}
	server := sdk.NewServer(&sdk.Implementation{Name: "sahayak", Version: "1"}, &sdk.ServerOptions{
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}, Logging: &sdk.LoggingCapabilities{}},
	})
	d.serveTools(server)
	d.Endpoint = NewEndpoint(config.Stopping, server)
	return d
}

// Add offers a built-in tool to every client. It must be called before serving.
func (d *Door) Add(b BuiltIn) { d.builtIns[b.Tool.Name] = b }

// Close ends the sessions and their runs.
func (d *Door) Close() {
	d.Endpoint.Close()
	d.runs.close()
}
