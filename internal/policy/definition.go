// Package policy decides what may be done with a tool. A Definition is what an
// operator writes; a Policy is that, compiled. Any doubt blocks.
package policy

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"time"

	"sahayak/internal/fault"
)

// Definition is an agent's policy. The zero Definition decides by category alone.
type Definition struct {
	Rules  []Rule  `json:"rules,omitempty" maxItems:"500"`
	Grants []Grant `json:"grants,omitempty" maxItems:"1000"`
	Quotas []Quota `json:"quotas,omitempty" maxItems:"100"`
	OPA    *OPA    `json:"opa,omitempty"`
	Limits Limits  `json:"limits,omitzero"`
	Halted bool    `json:"halted,omitempty" doc:"The kill switch: blocks every call, step and sampling request."`
}

// Rule gives a verdict on the calls that meet its condition.
type Rule struct {
	Name    string   `json:"name" required:"true" minLength:"1" maxLength:"100"`
	Tools   Patterns `json:"tools,omitempty" maxItems:"200" doc:"Names, in which * stands for any text. By default, all tools."`
	When    string   `json:"when,omitempty" maxLength:"4000" doc:"A CEL condition. By default, always."`
	Verdict Verdict  `json:"verdict" required:"true" enum:"allow,approve,block"`
	Reason  string   `json:"reason,omitempty" maxLength:"500" doc:"What callers and approvers are told."`
}

// Grant limits a principal to some tools.
type Grant struct {
	Principal string   `json:"principal" required:"true" doc:"A key's or user's id, customer, or * for those without a grant of their own."`
	Tools     Patterns `json:"tools" maxItems:"200" doc:"An empty list grants nothing."`
}

// Quota limits how many calls each principal makes in a window of time.
type Quota struct {
	Name          string   `json:"name" required:"true" minLength:"1" maxLength:"100"`
	Principal     string   `json:"principal,omitempty" doc:"By default it holds for every principal, each counted apart."`
	Tools         Patterns `json:"tools,omitempty" maxItems:"200"`
	Limit         int      `json:"limit" required:"true" minimum:"1"`
	WindowSeconds int      `json:"windowSeconds" required:"true" minimum:"1" maximum:"31622400"`
}

// OPA is an external policy server that must agree as well.
type OPA struct {
	URL       string `json:"url" required:"true" maxLength:"2000" doc:"Of the decision, such as http://opa:8181/v1/data/sahayak/decision."`
	TimeoutMs int    `json:"timeoutMs,omitempty" minimum:"0" maximum:"10000" doc:"1000 by default."`
}

// Limits are a policy's thresholds. Zero means the default.
type Limits struct {
	ApprovalSeconds   int     `json:"approvalSeconds,omitempty" minimum:"0" maximum:"2592000" doc:"How long a held call waits; a day by default."`
	RunSteps          int     `json:"runSteps,omitempty" minimum:"0" doc:"The most steps of an outside agent's run; 100 by default."`
	RunCost           float64 `json:"runCost,omitempty" minimum:"0" doc:"The most that such a run may cost; 10 by default."`
	QuarantineDenials int     `json:"quarantineDenials,omitempty" minimum:"0" maximum:"10000" doc:"This many denials within a minute quarantine a principal; 20 by default."`
	SamplingTokens    int     `json:"samplingTokens,omitempty" minimum:"0" doc:"The most tokens that a sampling request may ask for. By default, all sampling is denied."`
}

// Approval returns how long a held call waits.
func (l Limits) Approval() time.Duration { return time.Duration(l.ApprovalSeconds) * time.Second }

func (l Limits) orDefaults() Limits {
	l.ApprovalSeconds = cmp.Or(l.ApprovalSeconds, 24*60*60)
	l.RunSteps, l.RunCost = cmp.Or(l.RunSteps, 100), cmp.Or(l.RunCost, 10)
	l.QuarantineDenials = cmp.Or(l.QuarantineDenials, 20)
	return l
}

// Patterns name tools.
type Patterns []string

func (p Patterns) match(name string) bool {
	return slices.ContainsFunc(p, func(pattern string) bool {
		matched, _ := path.Match(pattern, name) // a bad pattern matches no tool, and so is never saved
		return matched
	})
}

// cover is match, but for a list that means all tools when it is empty.
func (p Patterns) cover(name string) bool { return len(p) == 0 || p.match(name) }

func (o *OPA) validate() error {
	if o == nil {
		return nil
	}
	u, err := url.Parse(o.URL)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return fault.Invalid("opa.url", "must be an http:// or https:// address without a password or a query")
	}
	return nil
}
