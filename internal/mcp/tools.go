package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/fault"
	"sahayak/internal/run"
	"sahayak/internal/tool"
)

type nameKey struct{}

// serveTools makes the list of tools depend on the key. The SDK has one list for
// all, so every call is led to a single handler, with its real name beside it.
func (d *Door) serveTools(server *sdk.Server) {
	const anyTool = "any"
	server.AddTool(&sdk.Tool{Name: anyTool, InputSchema: json.RawMessage(`{"type":"object"}`)},
		func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			result, err := d.call(ctx, ctx.Value(nameKey{}).(string), request)
			return result, protocolError(ctx, err)
		})
	server.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			switch r := request.(type) {
			case *sdk.ListToolsRequest:
				result, err := d.list(ctx, r)
				return result, protocolError(ctx, err)
			case *sdk.ListPromptsRequest, *sdk.GetPromptRequest, *sdk.ListResourcesRequest, *sdk.ListResourceTemplatesRequest, *sdk.ReadResourceRequest:
				return nil, &jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound, Message: "the gateway relays tools only"}
			case *sdk.CallToolRequest:
				ctx, r.Params.Name = context.WithValue(ctx, nameKey{}, r.Params.Name), anyTool
			}
			return next(ctx, method, request)
		}
	})
}

func (d *Door) list(ctx context.Context, request *sdk.ListToolsRequest) (*sdk.ListToolsResult, error) {
	v, err := visit(ctx, d, request)
	if err != nil {
		return nil, err
	}
	tools := []*sdk.Tool{}
	for name, b := range d.builtIns {
		if v.Agent.Rulebook.Granted(v.Principal.ID, name) {
			tools = append(tools, b.Tool)
		}
	}
	for name, t := range v.Agent.Toolset {
		if _, shadowed := d.builtIns[name]; !shadowed && t.Enabled && t.Bar() == "" && v.Agent.Rulebook.Granted(v.Principal.ID, name) {
			tools = append(tools, listing(t))
		}
	}
	slices.SortFunc(tools, func(a, b *sdk.Tool) int { return strings.Compare(a.Name, b.Name) })
	names := make([]string, len(tools))
	for i, t := range tools {
		names[i] = t.Name
	}
	result := &sdk.ListToolsResult{Tools: tools, Cacheable: sdk.Cacheable{CacheScope: "private"}}
	return result, d.Store.AddEvents(ctx, run.NewEvent(v.RunID, run.ToolListed, map[string][]string{"tools": names}))
}

// listing describes a tool as its operator accepted it. The hints about harm come
// from the category, not from the upstream.
func listing(t *tool.Tool) *sdk.Tool {
	listed := &sdk.Tool{}
	if t.Remote != nil {
		_ = json.Unmarshal(t.Remote.Listing, listed) // the registry's own fields are enough
	}
	listed.Name, listed.Description, listed.InputSchema = t.Name, t.Description, t.Parameters
	if listed.Annotations == nil {
		listed.Annotations = &sdk.ToolAnnotations{}
	}
	hints := listed.Annotations
	if hints.ReadOnlyHint = t.Category == tool.ReadOnly; t.Category == tool.Destructive {
		hints.DestructiveHint = new(true)
	}
	return listed
}

// protocolError hides an error that is not meant for users.
func protocolError(ctx context.Context, err error) error {
	if wire, ok := errors.AsType[*jsonrpc.Error](err); ok {
		return wire
	}
	known, ok := errors.AsType[*fault.Error](err)
	switch {
	case err == nil:
		return nil
	case ok && known.Code == fault.CodeInvalid:
		return &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: known.Error()}
	case ok:
		return &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: known.Error()}
	case ctx.Err() == nil:
		slog.ErrorContext(ctx, "an MCP request failed", "error", err)
	}
	return &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: "the gateway failed; its log has the cause"}
}

// Failure returns a result that tells the model why it gets nothing.
func Failure(format string, args ...any) *sdk.CallToolResult {
	result := say(format, args...)
	result.IsError = true
	return result
}

func say(format string, args ...any) *sdk.CallToolResult {
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: fmt.Sprintf(format, args...)}}}
}
