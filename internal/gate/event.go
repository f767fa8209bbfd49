package gate

import (
	"context"
	"log/slog"
	"time"

	"sahayak/internal/ident"
)

// EventType is a kind of security event.
type EventType string

// The types of security event.
const (
	CallDenied        EventType = "call_denied"
	SelfApproval      EventType = "self_approval"
	OutcomeUnknown    EventType = "outcome_unknown"
	Quarantined       EventType = "quarantined"
	QuarantineCleared EventType = "quarantine_cleared"
	CeilingReached    EventType = "ceiling_reached"
	RunKilled         EventType = "run_killed"
	InjectionFound    EventType = "injection_found"
	SecretFound       EventType = "secret_found"
	SamplingDenied    EventType = "sampling_denied"
)

// Event is something that whoever watches over the agents should see.
type Event struct {
	ID        ident.ID  `json:"id"`
	Type      EventType `json:"type" enum:"call_denied,self_approval,outcome_unknown,quarantined,quarantine_cleared,ceiling_reached,run_killed,injection_found,secret_found,sampling_denied"`
	CreatedAt time.Time `json:"createdAt"`
	AgentID   string    `json:"agentId"`
	Principal string    `json:"principal" doc:"The id of the key or user that it is about."`
	RunID     ident.ID  `json:"runId,omitempty"`
	CallID    ident.ID  `json:"callId,omitempty"`
	Detail    string    `json:"detail"`
}

// EventFilter selects events, newest first. Zero fields select everything.
type EventFilter struct {
	// Agents is nil for all agents.
	Agents    []string
	Principal string
	Type      EventType
	RunID     ident.ID
	Before    ident.ID
	Limit     int
}

func newEvent(kind EventType, agentID, principalID string, runID ident.ID, detail string) Event {
	id := ident.New()
	return Event{ID: id, Type: kind, CreatedAt: id.Time(), AgentID: agentID, Principal: principalID, RunID: runID, Detail: detail}
}

// note adds an event about the entry's call.
func (e *Entry) note(kind EventType, detail string) {
	event := newEvent(kind, e.Call.AgentID, e.Call.Principal.ID, e.Call.RunID, detail)
	event.CallID = e.Call.ID
	e.Events = append(e.Events, event)
}

// report stores the events of a refusal, which stands whether or not they are stored.
func (g *Gate) report(ctx context.Context, events ...Event) {
	if err := g.store.Enter(ctx, &Entry{Events: events}); err != nil {
		slog.ErrorContext(ctx, "a security event was not recorded", "type", events[0].Type, "error", err)
	}
}
