package pipeline

import (
	"context"
	"unicode/utf8"

	"sahayak/internal/agent"
	"sahayak/internal/fault"
)

const (
	// MaxMessageLength is in characters.
	MaxMessageLength = 4000
	maxIDLength      = 200
	maxContactLength = 320
)

// validate is stage 1. It checks what can be checked without knowing the agent.
func (t *turn) validate(context.Context) error {
	r := t.request
	switch {
	case r.Message == "":
		return fault.Invalid("message", "is required")
	case len(r.Message) > MaxMessageLength && utf8.RuneCountInString(r.Message) > MaxMessageLength:
		return fault.Invalid("message", "must have at most %d characters", MaxMessageLength)
	case len(r.SessionID) > maxIDLength:
		return fault.Invalid("sessionId", "must have at most %d characters", maxIDLength)
	case len(r.IdempotencyKey) > maxIDLength:
		return fault.Invalid("Idempotency-Key", "must have at most %d characters", maxIDLength)
	case r.Customer != nil && r.Identity != "":
		return fault.Invalid("customer", "cannot be sent together with identity")
	case r.Customer != nil && max(len(r.Customer.ID), len(r.Customer.Phone), len(r.Customer.Email)) > maxContactLength:
		return fault.Invalid("customer", "id, phone and email must each have at most %d characters", maxContactLength)
	}
	if r.Threshold != nil {
		if err := agent.CheckThreshold(*r.Threshold); err != nil {
			return err
		}
	}
	if r.Mode != "" {
		return agent.CheckSafetyMode("X-Safety-Mode", r.Mode)
	}
	return nil
}
