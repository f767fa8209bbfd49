package mcp

import (
	"context"
	"encoding/json"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/fault"
	"sahayak/internal/library"
	"sahayak/internal/policy"
)

// GetContext returns the tool through which an agent reads from the library.
func GetContext(l *library.Library) BuiltIn {
	return BuiltIn{
		Tool: &sdk.Tool{
			Name:        policy.ContextTool,
			Description: "Get the FAQs and documents that bear on a task. Call it before you act: some tools are allowed only afterwards.",
			InputSchema: json.RawMessage(`{"type":"object","required":["task"],"properties":{"task":{"type":"string","description":"What you are about to do, in a sentence or two."}}}`),
			Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
		},
		Call: func(ctx context.Context, v Visit, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			var in struct {
				Task string `json:"task"`
			}
			_ = json.Unmarshal(request.Params.Arguments, &in) // the library refuses the empty task that is left
			answer, err := l.Answer(ctx, v.Agent, v.Principal, v.RunID, in.Task)
			if fault.Is(err, fault.CodeInvalid) {
				return Failure("%v", err), nil
			} else if err != nil {
				return nil, err
			}
			encoded, err := json.Marshal(answer)
			result := say("%s", encoded)
			result.StructuredContent = answer
			return result, err
		},
	}
}
