package run

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"sahayak/internal/gate"
	"sahayak/internal/ident"
)

// EventType says what happened.
type EventType string

// The types of event, which are those of Agent Runtime Inspector.
const (
	Started         EventType = "run.started"
	ContextSelected EventType = "context.selected"
	ContextExcluded EventType = "context.excluded"
	Decided         EventType = "authorization.decided"
	ToolListed      EventType = "tool.listed"
	ToolCalled      EventType = "tool.called"
	ToolCompleted   EventType = "tool.completed"
	ToolBlocked     EventType = "tool.blocked"
	ModelCalled     EventType = "model.called"
	ModelCompleted  EventType = "model.completed"
	Completed       EventType = "run.completed"
)

// Path returns the lane of a trace in which such an event belongs.
func (t EventType) Path() string {
	switch subject, _, _ := strings.Cut(string(t), "."); subject {
	case "context", "model":
		return subject
	case "run":
		return "system"
	}
	return "action"
}

// Event is one line of a run's trace. Its payload is masked.
type Event struct {
	ID        string          `json:"id"`
	RunID     ident.ID        `json:"runId"`
	Timestamp time.Time       `json:"timestamp"`
	Type      EventType       `json:"type" enum:"run.started,context.selected,context.excluded,authorization.decided,tool.listed,tool.called,tool.completed,tool.blocked,model.called,model.completed,run.completed"`
	Path      string          `json:"path" enum:"context,action,model,system"`
	Payload   json.RawMessage `json:"payload"`
	Reported  bool            `json:"reported,omitempty" doc:"An app said so: the gateway did not see it."`
}

// NewEvent returns an event of this moment. The payload must be fit for JSON.
func NewEvent(runID ident.ID, kind EventType, payload any) Event {
	id := ident.New()
	encoded, _ := json.Marshal(payload)
	return Event{ID: id.String(), RunID: runID, Timestamp: id.Time(), Type: kind, Path: kind.Path(), Payload: encoded}
}

// Trace merges a run's stored events with those that its calls stand for.
func (r *Run) Trace(stored []Event, calls []gate.Call) []Event {
	started := slices.ContainsFunc(stored, func(e Event) bool { return e.Type == Started })
	events := slices.Clone(stored)
	for _, derived := range gate.Trace(r.ID, r.CreatedAt, calls) {
		e := NewEvent(r.ID, EventType(derived.Type), derived.Payload)
		if e.ID, e.Timestamp = derived.ID, derived.Timestamp; e.Type != Started || !started {
			events = append(events, e)
		}
	}
	slices.SortStableFunc(events, func(a, b Event) int { return a.Timestamp.Compare(b.Timestamp) })
	return events
}
