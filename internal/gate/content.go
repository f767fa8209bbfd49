package gate

import (
	"context"
	"fmt"
	"strings"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/guard/inspect"
	"sahayak/internal/guard/safety"
	"sahayak/internal/ident"
	"sahayak/internal/policy"
)

// Source says whose content is being judged. RunID may be 0.
type Source struct {
	Agent     *agent.Snapshot
	Principal auth.Principal
	RunID     ident.ID
	// Relayed means that the run is the MCP gateway's own, not one that the caller named.
	Relayed bool
}

func (s Source) outsideRun() ident.ID {
	if s.Relayed {
		return 0
	}
	return s.RunID
}

func (s Source) event(kind EventType, detail string) Event {
	return newEvent(kind, s.Agent.ID, s.Principal.ID, s.RunID, detail)
}

// Inspection says whether a model may read some content.
type Inspection struct {
	Outcome  Outcome          `json:"outcome" enum:"allow,deny"`
	Reason   string           `json:"reason"`
	Findings []safety.Finding `json:"findings"`
	Redacted bool             `json:"redacted"`
	Result   any              `json:"result,omitempty" doc:"What to give the model in place of the original. A denial has none."`
}

// Inspect masks the secrets and personal data in a tool's result, and withholds
// a result that tries to instruct the model.
func (g *Gate) Inspect(ctx context.Context, from Source, result any) Inspection {
	found := inspect.Value(result)
	switch {
	case found.Injected:
		g.report(ctx, from.event(InjectionFound, "a tool's result holds "+typesOf(found)))
		return Inspection{Outcome: Deny, Reason: "the result holds instructions aimed at the model", Findings: found.Findings}
	case found.Secret:
		g.report(ctx, from.event(SecretFound, "a tool's result holds "+typesOf(found)))
	case len(found.Findings) == 0:
		return Inspection{Go, "nothing was found", found.Findings, false, found.Masked}
	}
	return Inspection{Go, "masked " + typesOf(found), found.Findings, true, found.Masked}
}

// Sampling is a tool server's request that the agent's model write something,
// in the shape of MCP's sampling/createMessage.
type Sampling struct {
	_              struct{} `additionalProperties:"true"`
	Messages       []any    `json:"messages" required:"true" minItems:"1"`
	SystemPrompt   string   `json:"systemPrompt,omitempty"`
	MaxTokens      int      `json:"maxTokens" required:"true" minimum:"1"`
	IncludeContext string   `json:"includeContext,omitempty" enum:"none,thisServer,allServers"`
	Tools          []any    `json:"tools,omitempty"`
}

// Judgement is the answer to a Sampling.
type Judgement struct {
	Outcome  Outcome          `json:"outcome" enum:"allow,deny"`
	Reason   string           `json:"reason"`
	Findings []safety.Finding `json:"findings"`
}

// JudgeSampling allows a bounded request for plain text, if the policy allows any.
func (g *Gate) JudgeSampling(ctx context.Context, from Source, s Sampling) Judgement {
	found, limit := inspect.Value([]any{s.SystemPrompt, s.Messages}), from.Agent.Rulebook.Limits.SamplingTokens
	by, reason := g.standing(ctx, from.Agent, from.Principal, from.outsideRun())
	switch {
	case by != "":
	case found.Injected:
		reason = "the request tries to override the model's instructions"
	case found.Secret:
		reason = "the request holds a secret"
	case limit == 0:
		reason = "the policy allows no sampling: set limits.samplingTokens"
	case s.MaxTokens > limit:
		reason = fmt.Sprintf("maxTokens is over the policy's %d", limit)
	case s.IncludeContext != "" && s.IncludeContext != "none":
		reason = "the request asks for the agent's context"
	case len(s.Tools) > 0:
		reason = "the request offers the model tools, which would not pass the gate"
	default:
		return Judgement{Go, "the request is within the policy", found.Findings}
	}
	g.report(ctx, from.event(SamplingDenied, reason))
	g.countDenial(ctx, from.Agent, from.Principal, policy.Decision{Policy: by})
	return Judgement{Deny, reason, found.Findings}
}

func typesOf(found inspect.Report) string {
	types := make([]string, len(found.Findings))
	for i, finding := range found.Findings {
		types[i] = finding.Type
	}
	return strings.Join(types, ", ")
}
