// Package auth says who is calling and what they may do.
package auth

import (
	"slices"

	"sahayak/internal/fault"
)

// Scope is a thing that a caller may do.
type Scope string

// Admin includes every other scope; includes says what else does.
const (
	Run     Scope = "run"     // send messages
	Vouch   Scope = "vouch"   // assert who the customer is
	Read    Scope = "read"    // see agents, logs and tickets
	Support Scope = "support" // work on tickets, and see customers' contacts
	Manage  Scope = "manage"  // change agents and orders
	Approve Scope = "approve" // decide on held tool calls
	Gate    Scope = "gate"    // ask the gate and the planner
	Follow  Scope = "follow"  // see one's own calls and plans, and verify receipts
	Models  Scope = "models"  // call language models through /v1
	Metrics Scope = "metrics" // scrape /metrics
	Admin   Scope = "admin"   // keys, users, providers and webhooks
)

// Scopes lists them all.
var Scopes = []Scope{Run, Vouch, Read, Support, Manage, Approve, Gate, Follow, Models, Metrics, Admin}

var includes = map[Scope][]Scope{
	Manage:  {Read, Gate, Follow},
	Support: {Read, Follow},
	Read:    {Follow},
	Approve: {Follow},
	Gate:    {Follow},
}

// Principal is a caller. The zero Principal is anonymous and has no scope.
type Principal struct {
	ID     string  `json:"id"`
	Name   string  `json:"name"`
	Scopes []Scope `json:"scopes"`
	// Agents is empty for a caller that may use every agent.
	Agents []string `json:"agents,omitempty"`
	// Purpose is what a key is for, which policies can read.
	Purpose string `json:"purpose,omitempty"`
	// RatePerMinute is 0 for a caller without a limit of its own.
	RatePerMinute int         `json:"ratePerMinute,omitempty"`
	ModelLimits   ModelLimits `json:"modelLimits,omitzero"`
}

// Anonymous reports whether the caller showed no credential.
func (p Principal) Anonymous() bool { return p.ID == "" }

// Has reports whether the caller has the scope.
func (p Principal) Has(scope Scope) bool {
	return slices.ContainsFunc(p.Scopes, func(held Scope) bool {
		return held == scope || held == Admin || slices.Contains(includes[held], scope)
	})
}

// Require returns the error to give a caller that lacks the scope.
func (p Principal) Require(scope Scope) error {
	switch {
	case p.Has(scope):
		return nil
	case p.Anonymous():
		return fault.New(fault.CodeUnauthorized, "this needs a key with the scope %q, sent as Authorization: Bearer KEY", scope)
	}
	return fault.New(fault.CodeForbidden, "%s lacks the scope %q", p.Name, scope)
}

// Reaches reports whether the caller may use the agent.
func (p Principal) Reaches(agentID string) bool {
	return len(p.Agents) == 0 || slices.Contains(p.Agents, agentID)
}

// RequireAgent returns the error to give a caller that is tied to other agents.
func (p Principal) RequireAgent(agentID string) error {
	if p.Reaches(agentID) {
		return nil
	}
	return fault.New(fault.CodeForbidden, "%s is tied to other agents", p.Name)
}
