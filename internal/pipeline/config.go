package pipeline

import (
	"context"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/fault"
)

// loadConfig is stage 3. It takes the agent's snapshot, which the turn keeps
// even if an edit lands meanwhile, and applies what the caller may override.
func (t *turn) loadConfig(ctx context.Context) (err error) {
	r := t.request
	if t.talk.Agent, err = t.Admit(r.Caller, r.AgentID); err != nil {
		return err
	}
	settings := &t.talk.Agent.Settings
	t.mode, t.talk.Threshold = settings.SafetyMode, settings.ConfidenceThreshold
	if r.Mode != "" {
		t.mode = r.Mode
	}
	if r.Threshold != nil {
		t.talk.Threshold = *r.Threshold
	}

	if r.Caller.Anonymous() {
		switch {
		case t.mode.Looser(settings.SafetyMode):
			return needsKey("X-Safety-Mode", "loosen the safety mode")
		case t.talk.Threshold < settings.ConfidenceThreshold:
			return needsKey("confidenceThreshold", "lower the threshold")
		case r.Test:
			return needsKey("test", "make a test run")
		case r.Customer != nil:
			return needsKey("customer", "vouch for a customer")
		}
	}

	switch {
	case r.Customer != nil:
		t.vouched, err = *r.Customer, r.Caller.Require(auth.Vouch)
	case r.Identity != "":
		t.vouched, err = t.Identities.Verify(ctx, t.talk.Agent.ID, r.Identity)
	}
	return err
}

// Admit returns the agent, if the caller may talk to it.
func (p *Pipeline) Admit(caller Caller, agentID string) (*agent.Snapshot, error) {
	a, err := p.Agents.Get(agentID)
	if err != nil {
		return nil, err
	}
	if !caller.Anonymous() || !a.Settings.Public {
		if err := caller.Require(auth.Run); err != nil {
			return nil, err
		}
		return a, caller.RequireAgent(a.ID)
	}
	if caller.Origin != "" && !a.Settings.AllowsOrigin(caller.Origin) {
		return nil, &fault.Error{Code: fault.CodeForbidden, Field: "Origin", Message: "this site is not among the agent's allowedOrigins"}
	}
	return a, nil
}

func needsKey(field, deed string) error {
	return &fault.Error{Code: fault.CodeForbidden, Field: field, Message: "a caller without a key cannot " + deed}
}
