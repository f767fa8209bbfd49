package policy

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"sahayak/internal/auth"
	"sahayak/internal/tool"
)

// Verdict is what was decided about a call.
type Verdict string

// Only an allowed call is executed; Approve means that a person must decide.
const (
	Allow   Verdict = "allow"
	Approve Verdict = "approve"
	Block   Verdict = "block"
)

// verdicts lists them, least strict first.
var verdicts = []Verdict{Allow, Approve, Block}

// Door is the way by which a call came.
type Door string

// A call from Outside is one that its agent executes itself.
const (
	Chat    Door = "chat"
	Plan    Door = "plan"
	Outside Door = "gate"
	MCP     Door = "mcp"
)

// Input is the call to judge.
type Input struct {
	Principal auth.Principal
	Door      Door
	Tool      string
	Arguments tool.Arguments
	// Context is nil if the caller has asked for none.
	Context *Context
}

// Decision is a Verdict and why.
type Decision struct {
	Verdict Verdict `json:"verdict" enum:"allow,approve,block"`
	Reason  string  `json:"reason"`
	Risk    string  `json:"risk,omitempty" enum:"low,medium,high,critical" doc:"By the tool's category."`
	Policy  string  `json:"policy,omitempty" doc:"What decided, such as category, schema, grant, rule:NAME, quota:NAME or opa."`
}

// Refuse turns a decision into a block.
func (d Decision) Refuse(policy, format string, args ...any) Decision {
	return Decision{Block, fmt.Sprintf(format, args...), d.Risk, policy}
}

// The causes of a block that have nothing to do with the call.
const (
	Halted  = "halted"
	Failure = "failure"
)

// Passing reports whether a block is due to a halt or an outage.
func (d Decision) Passing() bool { return d.Policy == Halted || d.Policy == Failure }

var byCategory = map[tool.Category]Decision{
	tool.ReadOnly:           {Allow, "read-only tools are allowed", "low", "category"},
	tool.InternalWrite:      {Allow, "internal writes are allowed", "medium", "category"},
	tool.ExternalSideEffect: {Approve, "an external side effect needs approval", "high", "category"},
	tool.Financial:          {Approve, "a financial action needs approval", "high", "category"},
	tool.Destructive:        {Block, "destructive tools are blocked", "critical", "category"},
}

// Default returns the decision on a tool of the category when no rule applies.
func Default(category tool.Category) Decision { return byCategory[category] }

// Decide judges a call by everything but what the gate keeps track of: quotas,
// quarantines and kill switches.
func (p *Policy) Decide(ctx context.Context, in *Input) Decision {
	t, known := p.tools[in.Tool]
	if !known {
		return Default(tool.Destructive).Refuse("registry", "it is not a registered tool")
	}
	decision := Default(t.Category)
	switch {
	case !t.Enabled:
		return decision.Refuse("registry", "the tool is disabled")
	case !p.Granted(in.Principal.ID, in.Tool):
		return decision.Refuse("grant", "the tool is not granted to this principal")
	}
	if reason := t.Bar(); reason != "" {
		return decision.Refuse("registry", "%s", reason)
	}
	if err := t.Check(in.Arguments); err != nil {
		return decision.Refuse("schema", "%v", err)
	}
	if decision = p.applyRules(facts{in, t.Category}, decision); decision.Verdict == Block || p.opa == nil {
		return decision
	}
	return p.consult(ctx, in, t.Remote, decision)
}

// applyRules lets the strictest of the rules that hold replace the default.
func (p *Policy) applyRules(f facts, decision Decision) Decision {
	var strictest *rule
	for _, r := range p.rules[f.Tool] {
		holds, err := r.condition.holds(f)
		if err != nil {
			return decision.Refuse("rule:"+r.Name, "the rule %q could not be evaluated: %v", r.Name, err)
		}
		if holds && (strictest == nil || slices.Index(verdicts, r.Verdict) > slices.Index(verdicts, strictest.Verdict)) {
			strictest = r
		}
	}
	if strictest == nil {
		return decision
	}
	return Decision{strictest.Verdict, cmp.Or(strictest.Reason, strictest.Name), decision.Risk, "rule:" + strictest.Name}
}
