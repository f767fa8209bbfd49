// Package reported takes trace events from instrumented apps. They are the
// app's word and no more: they form runs of their own, and no policy reads them.
package reported

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"sahayak/internal/fault"
	"sahayak/internal/guard/inspect"
	"sahayak/internal/ident"
	"sahayak/internal/run"
)

// The most events in one request and in one run, and the size of the largest payload.
const (
	MaxBatch        = 500
	MaxPerRun       = 1000
	MaxPayloadBytes = 32 << 10

	maxIDLength = 200
)

var types = []run.EventType{
	run.Started, run.ContextSelected, run.ContextExcluded, run.Decided, run.ToolListed, run.ToolCalled,
	run.ToolCompleted, run.ToolBlocked, run.ModelCalled, run.ModelCompleted, run.Completed,
}

// Event is a run.Event as an app sends it.
type Event struct {
	ID        string        `json:"id,omitempty" doc:"An event whose id its run already has is ignored, so a request can be repeated."`
	RunID     string        `json:"runId" required:"true" doc:"The app's own name for the run."`
	Timestamp time.Time     `json:"timestamp,omitzero" doc:"Now by default."`
	Type      run.EventType `json:"type" required:"true"`
	Path      string        `json:"path,omitempty" enum:"context,action,model,system" doc:"By default, the type's."`
	Payload   any           `json:"payload,omitempty"`
}

// Batch is written as a list of events, as one event, or as {"events": [...]}.
type Batch []Event

// UnmarshalJSON implements json.Unmarshaler.
func (b *Batch) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte("[")) {
		return json.Unmarshal(data, (*[]Event)(b))
	}
	var object struct {
		Event
		Events []Event `json:"events"`
	}
	err := json.Unmarshal(data, &object)
	if *b = object.Events; *b == nil {
		*b = Batch{object.Event}
	}
	return err
}

// Entry is an event as it is stored: masked, and found by digests of the ids that its app gave.
type Entry struct {
	// Event has no RunID yet.
	run.Event
	RunName          string
	RunKey, EventKey []byte
}

// Entries checks and masks a batch. A RunKey belongs to one principal and agent,
// so no name can lead into a run of the gateway's or of another key's.
func (b Batch) Entries(agentID, principalID string, now time.Time) ([]Entry, error) {
	if len(b) == 0 || len(b) > MaxBatch {
		return nil, fault.Invalid("events", "must be 1 to %d", MaxBatch)
	}
	entries := make([]Entry, len(b))
	for i, e := range b {
		if err := e.validate(fmt.Sprintf("events[%d].", i)); err != nil {
			return nil, err
		}
		if e.Payload == nil {
			e.Payload = map[string]any{}
		}
		kept := run.NewEvent(0, e.Type, inspect.Mask(e.Payload))
		id := cmp.Or(e.ID, kept.ID)
		kept.ID, kept.Timestamp = cmp.Or(inspect.Mask(e.ID), kept.ID), cmp.Or(e.Timestamp, now).UTC()
		kept.Path, kept.Reported = cmp.Or(e.Path, kept.Path), true
		runKey, eventKey := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", agentID, principalID, e.RunID)), sha256.Sum256([]byte(id))
		entries[i] = Entry{kept, inspect.Mask(e.RunID), runKey[:], eventKey[:]}
	}
	return entries, nil
}

func (e Event) validate(field string) error {
	_, isObject := e.Payload.(map[string]any)
	payload, _ := json.Marshal(e.Payload) // it was decoded from JSON
	switch {
	case e.RunID == "" || len(e.RunID) > maxIDLength:
		return fault.Invalid(field+"runId", "must have 1 to %d characters", maxIDLength)
	case len(e.ID) > maxIDLength:
		return fault.Invalid(field+"id", "must have at most %d characters", maxIDLength)
	case !slices.Contains(types, e.Type):
		return fault.Invalid(field+"type", "must be one of %v", types)
	case !slices.Contains([]string{"", "context", "action", "model", "system"}, e.Path):
		return fault.Invalid(field+"path", "must be context, action, model or system")
	case !e.Timestamp.IsZero() && (e.Timestamp.Year() < 1970 || e.Timestamp.Year() > 9000):
		return fault.Invalid(field+"timestamp", "must be between the years 1970 and 9000")
	case e.Payload != nil && !isObject:
		return fault.Invalid(field+"payload", "must be an object")
	case len(payload) > MaxPayloadBytes:
		return fault.Invalid(field+"payload", "must be at most %d bytes", MaxPayloadBytes)
	}
	return nil
}

// Outcome says what became of a batch.
type Outcome struct {
	Accepted int        `json:"accepted"`
	Repeated int        `json:"repeated" doc:"Events that their runs already had."`
	Runs     []ident.ID `json:"runIds" doc:"The server's id of each run, in the order of its first event."`
}
