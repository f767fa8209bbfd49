package mcp

import (
	"context"
	"encoding/json"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/gate"
	"sahayak/internal/run"
)

// runHeader lets a client without sessions keep its tasks apart.
const runHeader = "Sahayak-Run"

// runDetail is what the log says of an MCP run. The client names itself.
type runDetail struct {
	Purpose  string `json:"purpose,omitempty"`
	Client   string `json:"client,omitempty"`
	Revision string `json:"revision"`
}

// visit places a request in its run, which it starts if need be.
func visit[P sdk.Params](ctx context.Context, d *Door, request *sdk.ServerRequest[P]) (Visit, error) {
	caller, header := CallerOf(request), request.Extra.Header
	label := header.Get(runHeader)
	id, err := d.Store.JoinRun(ctx, caller.session(header.Get(sessionHeader)), label, idleLimit, func() *run.Run {
		detail := runDetail{Purpose: caller.Principal.Purpose, Client: caller.client, Revision: request.ProtocolVersion()}
		if client := request.ClientInfo(); client != nil {
			detail.Client = gate.Label(client.Name)
		}
		started := run.Begin(run.MCP, caller.Principal.ID)
		started.AgentID, started.Message = caller.Agent.ID, gate.Label(label)
		started.Detail, _ = json.Marshal(detail) // it is all text
		return &started
	})
	return Visit{Agent: caller.Agent, Principal: caller.Principal, RunID: id, Relayed: true}, err
}
