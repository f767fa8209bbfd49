package tool

import (
	"context"
	"encoding/json"
	"errors"
	"maps"

	"github.com/tidwall/gjson"

	"sahayak/internal/fault"
	"sahayak/internal/guard/inspect"
	"sahayak/internal/httpcall"
	"sahayak/internal/reply"
)

// maxRemoteTimeoutMs leaves time for a tool that asks its user something.
const maxRemoteTimeoutMs = 600_000

// Remote pins a tool of an MCP server as it was when an operator gave it a category.
type Remote struct {
	Upstream string          `json:"upstream"`
	Tool     string          `json:"tool" doc:"The upstream's own name for it."`
	Digest   string          `json:"digest" doc:"Of its definition. With any other, the tool is blocked."`
	Listing  json.RawMessage `json:"listing,omitempty" doc:"That definition, as the upstream listed it."`
}

// Upstreams reaches MCP servers.
type Upstreams interface {
	// Bar returns why the tool may not be called, if that is known without asking.
	Bar(agentID string, remote *Remote) string
	// Call's Data, if it has any, is an MCP tool result as a json.RawMessage.
	Call(ctx context.Context, agentID string, d Definition, call Call) Result
}

// Bar returns why the tool cannot be called at present, or "".
func (t *Tool) Bar() string {
	if t.bar == nil {
		return ""
	}
	return t.bar()
}

func (d Definition) longestTimeoutMs() int {
	if d.Remote != nil {
		return maxRemoteTimeoutMs
	}
	return maxTimeoutMs
}

func (d Definition) validateRemote() error {
	switch {
	case IsBuiltIn(d.Name) || d.Sample || d.Request != nil:
		return fault.Invalid("remote", "a built-in, sample or HTTP tool cannot have one")
	case d.Retries != 0:
		return fault.Invalid("retries", "must be 0: a call to an MCP server is made once")
	}
	return nil
}

type remoteTool struct {
	Definition
	upstreams Upstreams
	agentID   string
}

func (r remoteTool) bar() string { return r.upstreams.Bar(r.agentID, r.Remote) }

func (r remoteTool) run(ctx context.Context, call Call) Result {
	if call.Test && r.Category != ReadOnly {
		return Result{Error: Skipped}
	}
	result := r.upstreams.Call(ctx, r.agentID, r.Definition, call)
	if call.Caller.Conversation == "" {
		return result
	}
	// A customer gets only what the reply quotes.
	answer, _ := result.Data.(json.RawMessage)
	if result.Data = nil; !result.Success {
		return result
	}
	facts, safe := remoteFacts(call.Arguments, answer)
	if !safe && r.Category == ReadOnly {
		return Result{Error: Unavailable, Attempts: 1, Cause: errors.New("the result holds instructions aimed at a model")}
	}
	result.Data, result.Facts = r.quoted(facts), facts
	return result
}

// remoteFacts are the arguments and, unless the result tries to instruct a model,
// its first text and its structured fields, masked.
func remoteFacts(arguments Arguments, answer json.RawMessage) (facts reply.Values, safe bool) {
	facts = reply.Values{}
	sent, _ := json.Marshal(arguments) // they were decoded from JSON
	values := map[string]any{"text": gjson.GetBytes(answer, `content.#(type=="text").text`).Value()}
	for name, field := range gjson.GetBytes(answer, "structuredContent").Map() {
		values[name] = field.Value()
	}
	found := inspect.Value(values)
	documents := [][]byte{sent}
	if !found.Injected {
		masked, _ := json.Marshal(found.Masked)
		documents = append(documents, masked)
	}
	for _, document := range documents {
		fields, _ := httpcall.Flatten(document) // what is too large to flatten cannot be quoted
		maps.Copy(facts, fields)
	}
	return facts, !found.Injected
}
