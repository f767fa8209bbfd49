package policy

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"sahayak/internal/fault"
	"sahayak/internal/outbound"
	"sahayak/internal/tool"
)

// Policy is a Definition compiled for one set of tools. It is never changed.
type Policy struct {
	// Limits has its defaults filled in.
	Limits Limits
	Halted bool

	tools tool.Set
	// rules and quotas are listed under each tool that they cover.
	rules  map[string][]*rule
	quotas map[string][]Quota
	grants map[string]Patterns
	opa    *OPA
	client *outbound.Client
}

type rule struct {
	Rule
	condition condition
}

// Compile checks d against the tools and builds its Policy. The client is for OPA.
func Compile(d Definition, tools tool.Set, client *outbound.Client) (*Policy, error) {
	p := &Policy{
		Limits: d.Limits.orDefaults(), Halted: d.Halted, tools: tools, opa: d.OPA, client: client,
		rules: map[string][]*rule{}, quotas: map[string][]Quota{}, grants: map[string]Patterns{},
	}
	for i, r := range d.Rules {
		field := fmt.Sprintf("rules[%d]", i)
		if slices.ContainsFunc(d.Rules[:i], func(other Rule) bool { return other.Name == r.Name }) {
			return nil, fault.Invalid(field+".name", "%q is used twice", r.Name)
		}
		if err := p.addRule(field, r); err != nil {
			return nil, err
		}
	}
	for i, grant := range d.Grants {
		registered := slices.DeleteFunc(slices.Clone(grant.Tools), func(name string) bool { return name == ContextTool })
		if _, err := p.covered(fmt.Sprintf("grants[%d]", i), registered); err != nil {
			return nil, err
		}
		p.grants[grant.Principal] = append(p.grants[grant.Principal], grant.Tools...)
	}
	for i, quota := range d.Quotas {
		field := fmt.Sprintf("quotas[%d]", i)
		if slices.ContainsFunc(d.Quotas[:i], func(other Quota) bool { return other.Name == quota.Name }) {
			return nil, fault.Invalid(field+".name", "%q is used twice", quota.Name)
		}
		covered, err := p.covered(field, quota.Tools)
		if err != nil {
			return nil, err
		}
		for _, t := range covered {
			p.quotas[t.Name] = append(p.quotas[t.Name], quota)
		}
	}
	return p, d.OPA.validate()
}

func (p *Policy) addRule(field string, r Rule) error {
	if !slices.Contains(verdicts, r.Verdict) {
		return fault.Invalid(field+".verdict", "must be one of %v", verdicts)
	}
	covered, err := p.covered(field, r.Tools)
	if err != nil {
		return err
	}
	compiled := &rule{Rule: r}
	if compiled.condition, err = compileCondition(r.When); err != nil {
		return fault.Invalid(field+".when", "%v", err)
	}
	for _, name := range compiled.condition.arguments {
		if !slices.ContainsFunc(covered, func(t *tool.Tool) bool { return t.MayTake(name) }) {
			return fault.Invalid(field+".when", "none of the rule's tools has the argument %q", name)
		}
	}
	for _, t := range covered {
		if t.Category == tool.Destructive && r.Verdict != Block {
			if !slices.Contains(r.Tools, t.Name) {
				continue // a broad rule never unblocks a destructive tool
			}
			if r.Verdict == Allow {
				return fault.Invalid(field+".verdict", "%s is destructive, so the most that a rule can give it is approve", t.Name)
			}
		}
		p.rules[t.Name] = append(p.rules[t.Name], compiled)
	}
	return nil
}

// covered returns the tools that patterns cover. A pattern that names none is a
// mistake, and one that would silently switch a rule off.
func (p *Policy) covered(field string, patterns Patterns) ([]*tool.Tool, error) {
	all := slices.SortedFunc(maps.Values(p.tools), func(a, b *tool.Tool) int { return strings.Compare(a.Name, b.Name) })
	for _, pattern := range patterns {
		if !slices.ContainsFunc(all, func(t *tool.Tool) bool { return Patterns{pattern}.match(t.Name) }) {
			return nil, fault.Invalid(field+".tools", "the policy names %.64q, which is none of the agent's tools", pattern)
		}
	}
	return slices.DeleteFunc(all, func(t *tool.Tool) bool { return !patterns.cover(t.Name) }), nil
}

// Quotas returns those that a principal's call of a tool counts against.
func (p *Policy) Quotas(principalID, toolName string) []Quota {
	return slices.DeleteFunc(slices.Clone(p.quotas[toolName]), func(q Quota) bool { return q.Principal != "" && q.Principal != principalID })
}

// RuleNames lists the rules that cover a tool.
func (p *Policy) RuleNames(toolName string) []string {
	names := []string{}
	for _, r := range p.rules[toolName] {
		names = append(names, r.Name)
	}
	return names
}

// ContextTool is in no agent's registry, but is granted like the tools that are.
const ContextTool = "get_context"

// Granted reports whether a principal may ask for a tool at all.
func (p *Policy) Granted(principalID, toolName string) bool {
	tools, limited := p.grants[principalID]
	if !limited {
		tools, limited = p.grants["*"]
	}
	return !limited || tools.match(toolName)
}
