package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/fault"
	"sahayak/internal/gate"
	"sahayak/internal/ident"
	"sahayak/internal/tool"
	"sahayak/internal/upstream"
)

// metaKey holds a Note in the _meta of a result.
const metaKey = "sahayak/call"

// Note tells a program what the gateway did with a call that it did not simply forward.
type Note struct {
	CallID ident.ID    `json:"callId"`
	RunID  ident.ID    `json:"runId"`
	Status gate.Status `json:"status"`
}

func (d *Door) call(ctx context.Context, name string, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	v, err := visit(ctx, d, request)
	if err != nil {
		return nil, err
	}
	if b, builtIn := d.builtIns[name]; builtIn {
		if reason := d.Gate.Bar(ctx, v, name); reason != "" {
			return Failure("Blocked: %s.", reason), nil
		}
		return b.Call(ctx, v, request)
	}

	r := gate.Request{Call: tool.Call{Tool: name}, Agent: v.Agent, Principal: v.Principal, RunID: v.RunID}
	if raw := request.Params.Arguments; len(raw) > 0 && json.Unmarshal(raw, &r.Arguments) != nil {
		return nil, fault.Invalid("arguments", "must be a JSON object")
	}
	client := d.client(v, request)
	if state := request.Params.RequestState; state != "" {
		if client.RequestState, err = d.resume(ctx, state, &r); err != nil {
			return nil, err
		}
		r.Continued = true
	}
	c, result, err := d.Gate.Relay(upstream.WithClient(ctx, client), r)
	if err != nil {
		return nil, err
	}
	if refusal, ok := errors.AsType[*jsonrpc.Error](result.Cause); ok {
		return nil, d.screenError(ctx, v, refusal)
	}

	answer := d.answer(ctx, v, &c, result)
	if answer.InputRequests != nil {
		if answer.RequestState, err = d.suspend(ctx, answer.RequestState, &r); err != nil {
			return nil, err
		}
	}
	if c.Status != gate.Succeeded || c.Review != nil {
		if answer.Meta == nil {
			answer.Meta = sdk.Meta{}
		}
		answer.Meta[metaKey] = Note{c.ID, c.RunID, c.Status}
	}
	return answer, nil
}

// answer words where a call stands, or passes on what its tool said.
func (d *Door) answer(ctx context.Context, v Visit, c *gate.Call, result tool.Result) *sdk.CallToolResult {
	switch c.Status {
	case gate.Blocked:
		return Failure("Blocked: %s.", c.Reason)
	case gate.Pending:
		return Failure("Waiting for approval %s: %s. Nothing has been done yet. Once a person approves, the call runs; "+
			"repeat it with the same arguments to get its result, and it will not run again.", c.ID, c.Reason)
	case gate.Rejected:
		return Failure("Rejected by a person, so nothing was done. %s", c.Review.Note)
	case gate.Expired:
		return Failure("Nobody approved the call in time, so nothing was done.")
	case gate.Running, gate.Unknown:
		if c.Status == gate.Running && c.Review != nil {
			return Failure("The call has been approved and is running. Repeat it to get its result.")
		}
		return Failure("The call was sent, but its outcome is unknown. Check whether it took effect before you repeat it.")
	}

	// The result of a held call is the one that the log has kept.
	data := c.Result.Data
	if result.Data != nil {
		data, _ = json.Marshal(result.Data) // the gate has just done the same
	}
	switch t := v.Agent.Toolset[c.Tool]; {
	case len(data) > 0 && t.Remote != nil:
		return d.screenResult(ctx, v, data)
	case c.Status == gate.Failed:
		cause, _ := screen(ctx, d, v, c.Result.Cause) // it may be an upstream's words; a withheld one is empty
		return Failure("The call failed: %s.", cmp.Or(cause, string(c.Result.Error)))
	case len(data) == 0:
		return say("The call succeeded, but its result was too large to keep.")
	}
	return d.screenData(ctx, v, data)
}
