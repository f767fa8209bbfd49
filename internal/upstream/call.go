package upstream

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/tool"
)

// errMayHaveRun marks the failure of a call that must not be sent again.
var errMayHaveRun = errors.New("the call was sent, but not answered")

// Call implements tool.Upstreams. If the server answers with a protocol error,
// the Cause is a *jsonrpc.Error.
func (p *Pool) Call(ctx context.Context, agentID string, d tool.Definition, call tool.Call) tool.Result {
	s, err := p.server(d.Remote.Upstream)
	if err != nil || s.AgentID != agentID {
		return tool.Result{Error: tool.Refused, Cause: errors.New("the tool's upstream is gone")}
	}
	client, _ := ctx.Value(clientKey{}).(*Client)
	var result tool.Result
	err = p.withSession(ctx, sessionKey{s, call.Caller, client != nil && client.Legacy}, func(ctx context.Context, open *session) (err error) {
		c := open.catalog.Load()
		if c == nil || d.Category != tool.ReadOnly || time.Since(c.listed) > catalogLifetime {
			if c, err = open.list(ctx); err != nil {
				return err
			}
		}
		if reason := c.bar(d.Remote); reason != "" {
			result = tool.Result{Error: tool.Refused, Cause: errors.New(reason)}
			return nil
		}
		result, err = s.send(ctx, open, client, &sdk.CallToolParams{Name: d.Remote.Tool, Arguments: call.Arguments})
		return err
	})
	if err != nil {
		uncertain := d.Category != tool.ReadOnly && errors.Is(err, errMayHaveRun)
		return tool.Result{Error: tool.Unavailable, Attempts: 1, Uncertain: uncertain, Cause: errors.New(s.explain(err))}
	}
	return result
}

// send fails only if the server gave no answer.
func (s *server) send(ctx context.Context, open *session, client *Client, params *sdk.CallToolParams) (tool.Result, error) {
	d := ctx.Value(deliveryKey{}).(*delivery)
	d.accepted.Store(s.command != nil)
	land := open.depart(ctx, client, params)
	answer, err := open.CallTool(ctx, params)
	land()

	refusal, refused := errors.AsType[*jsonrpc.Error](err)
	switch {
	case refused && !isLocal(refusal) && !d.disowned.Load():
		return tool.Result{Error: tool.Refused, Attempts: 1, Cause: scrubbed(s, refusal)}, nil
	case err != nil && d.accepted.Load():
		return tool.Result{}, fmt.Errorf("%w: %w", errMayHaveRun, err)
	case err != nil:
		return tool.Result{}, err
	case answer.InputRequests != nil && client == nil:
		return tool.Result{Error: tool.Refused, Attempts: 1, Cause: errors.New("the tool asks for input, and no MCP client is there to give it")}, nil
	}
	delete(answer.Meta, sdk.MetaKeyServerInfo)
	encoded, err := json.Marshal(answer)
	result := tool.Result{Success: true, Attempts: 1, Data: json.RawMessage(s.scrub(encoded))}
	if answer.IsError {
		result.Success, result.Error, result.Cause = false, tool.Refused, errors.New("the tool reported an error")
	}
	return result, err
}

// isLocal reports whether the SDK made the error up, for a connection that is
// closing or a request that was not delivered.
func isLocal(err *jsonrpc.Error) bool { return err.Code >= -32005 && err.Code <= -32003 }
