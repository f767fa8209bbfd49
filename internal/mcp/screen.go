package mcp

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/gate"
)

const withheld = "The call was made, but its result is withheld: %v."

// screen returns a value as the client may see it, or why it may not.
func screen[T any](ctx context.Context, d *Door, v Visit, value T) (screened T, err error) {
	encoded, err := json.Marshal(value)
	if err == nil {
		encoded, err = d.screenJSON(ctx, v, encoded)
	}
	if err == nil {
		err = json.Unmarshal(encoded, &screened)
	}
	return screened, err
}

// screenJSON returns the same bytes unless something in them has to be masked.
func (d *Door) screenJSON(ctx context.Context, v Visit, encoded []byte) ([]byte, error) {
	var document any
	if err := json.Unmarshal(encoded, &document); err != nil {
		return nil, err
	}
	restore := setAsideOpaque(document)
	switch found := d.Gate.Inspect(ctx, v, document); {
	case found.Outcome == gate.Deny:
		return nil, errors.New(found.Reason)
	case found.Redacted:
		restore(found.Result)
		return json.Marshal(found.Result)
	}
	return encoded, nil
}

// setAsideOpaque takes out of a tool result what no model reads as text, and
// masking would only corrupt: media in base64, and the upstream's state.
func setAsideOpaque(result any) (restore func(masked any)) {
	var kept []any
	eachOpaque(result, func(object map[string]any, name string) { kept, object[name] = append(kept, object[name]), "" })
	return func(masked any) {
		eachOpaque(masked, func(object map[string]any, name string) { object[name], kept = kept[0], kept[1:] })
	}
}

func eachOpaque(result any, do func(object map[string]any, name string)) {
	field := func(holder any, name string) {
		if object, _ := holder.(map[string]any); object[name] != nil {
			do(object, name)
		}
	}
	field(result, "requestState")
	top, _ := result.(map[string]any)
	blocks, _ := top["content"].([]any)
	for _, item := range blocks {
		switch block, _ := item.(map[string]any); block["type"] {
		case "image", "audio":
			field(block, "data")
		case "resource":
			field(block["resource"], "blob")
		}
	}
}

// screenResult passes on an upstream's result.
func (d *Door) screenResult(ctx context.Context, v Visit, encoded []byte) *sdk.CallToolResult {
	encoded, err := d.screenJSON(ctx, v, encoded)
	if err != nil {
		return Failure(withheld, err)
	}
	result := &sdk.CallToolResult{}
	if result.UnmarshalJSON(encoded) != nil {
		return Failure(withheld, "it could not be masked")
	}
	if result.InputRequests == nil {
		result.RequestState = ""
	}
	for _, request := range result.InputRequests {
		switch request.(type) {
		case *sdk.CreateMessageParams, *sdk.CreateMessageWithToolsParams:
			if err := d.judgeSampling(ctx, v, request); err != nil {
				return Failure("Blocked: %v.", err)
			}
		}
	}
	return result
}

// screenData passes on the result of one of the agent's own tools.
func (d *Door) screenData(ctx context.Context, v Visit, encoded []byte) *sdk.CallToolResult {
	encoded, err := d.screenJSON(ctx, v, encoded)
	if err != nil {
		return Failure(withheld, err)
	}
	result := say("%s", encoded)
	result.StructuredContent = json.RawMessage(encoded)
	return result
}

func (d *Door) screenError(ctx context.Context, v Visit, refusal *jsonrpc.Error) error {
	screened, err := screen(ctx, d, v, refusal)
	if err != nil {
		return &jsonrpc.Error{Code: refusal.Code, Message: "the upstream's error is withheld: " + err.Error()}
	}
	return screened
}

func (d *Door) judgeSampling(ctx context.Context, v Visit, params any) error {
	var sampling gate.Sampling
	encoded, err := json.Marshal(params)
	if err == nil {
		err = json.Unmarshal(encoded, &sampling)
	}
	if err != nil {
		return err
	}
	if judgement := d.Gate.JudgeSampling(ctx, v, sampling); judgement.Outcome != gate.Go {
		return errors.New(judgement.Reason)
	}
	return nil
}
