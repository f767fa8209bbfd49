// Package gate is the one way to run a tool, whichever door the call came in
// by. It validates the arguments, decides, and only then executes. Any doubt
// blocks.
package gate

import (
	"context"
	"fmt"

	"sahayak/internal/guard/pii"
	"sahayak/internal/tool"
)

// Verdict is what the gate decided about a call.
type Verdict string

// Only an allowed call is executed; Approve means that a person must decide.
const (
	Allow   Verdict = "allow"
	Approve Verdict = "approve"
	Block   Verdict = "block"
)

// Decision is a Verdict and why.
type Decision struct {
	Verdict Verdict `json:"verdict" enum:"allow,approve,block"`
	Reason  string  `json:"reason"`
}

// Invocation is the trace of one call, with personal data masked.
type Invocation struct {
	ToolID    string         `json:"toolId"`
	Arguments tool.Arguments `json:"arguments,omitempty"`
	Decision
	Attempts int         `json:"attempts"`
	Result   tool.Result `json:"result"`
	Cause    string      `json:"cause,omitempty" doc:"Why the tool could not answer. Callers without a key do not get it."`
}

// Decide judges a call without making it.
func Decide(tools tool.Set, call tool.Call) Decision {
	t, known := tools[call.Tool]
	if !known {
		return Decision{Block, fmt.Sprintf("%.64q is not a registered tool", call.Tool)}
	}
	if !t.Enabled {
		return Decision{Block, "the tool is disabled"}
	}
	if err := t.Check(call.Arguments); err != nil {
		return Decision{Block, err.Error()}
	}
	switch t.Category {
	case tool.ReadOnly:
		return Decision{Allow, "read-only tools are allowed"}
	case tool.InternalWrite:
		return Decision{Allow, "internal writes are allowed"}
	case tool.ExternalSideEffect:
		return Decision{Approve, "an external side effect needs approval"}
	case tool.Financial:
		return Decision{Approve, "a financial action needs approval"}
	}
	return Decision{Block, "destructive tools are blocked"}
}

// Call judges a call and, if it is allowed, makes it.
func Call(ctx context.Context, tools tool.Set, call tool.Call) Invocation {
	invocation := Invocation{
		ToolID:    call.Tool,
		Arguments: masked(call.Arguments),
		Decision:  Decide(tools, call),
		Result:    tool.Result{Error: tool.Refused},
	}
	if invocation.Verdict == Allow {
		invocation.Result = tools[call.Tool].Run(ctx, call)
		invocation.Attempts = invocation.Result.Attempts
		if cause := invocation.Result.Cause; cause != nil {
			invocation.Cause = cause.Error()
		}
	}
	return invocation
}

func masked(arguments tool.Arguments) tool.Arguments {
	out := make(tool.Arguments, len(arguments))
	for name, value := range arguments {
		out[name] = maskedValue(value)
	}
	return out
}

func maskedValue(value any) any {
	switch v := value.(type) {
	case string:
		return pii.MaskText(v)
	case map[string]any:
		return masked(v)
	case []any:
		out := make([]any, len(v))
		for i, item := range v {
			out[i] = maskedValue(item)
		}
		return out
	}
	return value
}
