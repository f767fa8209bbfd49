package gate

import (
	"slices"
	"strconv"
	"time"

	"sahayak/internal/ident"
	"sahayak/internal/policy"
	"sahayak/internal/tool"
)

// TraceEvent is one line of a run's trace.
type TraceEvent struct {
	ID        string       `json:"id"`
	RunID     ident.ID     `json:"runId"`
	Timestamp time.Time    `json:"timestamp"`
	Type      string       `json:"type" enum:"run.started,authorization.decided,tool.blocked,tool.called,tool.completed"`
	Path      string       `json:"path" enum:"system,action"`
	Payload   TracePayload `json:"payload"`
}

// TracePayload has the parts of a call that an event is about.
type TracePayload struct {
	CallID    ident.ID         `json:"callId,omitempty"`
	Tool      string           `json:"tool,omitempty"`
	Arguments tool.Arguments   `json:"arguments,omitempty"`
	Decision  *policy.Decision `json:"decision,omitempty"`
	Review    *Review          `json:"review,omitempty"`
	Status    Status           `json:"status,omitempty"`
	Result    *Result          `json:"result,omitempty"`
}

// Trace lays a run's calls out as events, in order of time.
func Trace(runID ident.ID, started time.Time, calls []Call) []TraceEvent {
	events := []TraceEvent{{ID: runID.String(), RunID: runID, Timestamp: started, Type: "run.started", Path: "system"}}
	for _, c := range calls {
		first := len(events)
		add := func(at time.Time, kind string, payload TracePayload) {
			payload.CallID, payload.Tool = c.ID, c.Tool
			events = append(events, TraceEvent{c.ID.String() + "-" + strconv.Itoa(len(events)-first), runID, at, kind, "action", payload})
		}
		at := c.CreatedAt
		add(at, "authorization.decided", TracePayload{Arguments: c.Arguments, Decision: &c.Decision})
		if c.Review != nil {
			at = c.Review.At
			add(at, "authorization.decided", TracePayload{Review: c.Review})
		}
		ended := at
		if c.FinishedAt != nil {
			ended = *c.FinishedAt
		}
		switch c.Status {
		case Blocked, Rejected, Expired:
			add(ended, "tool.blocked", TracePayload{Status: c.Status})
		case Running, Succeeded, Failed, Unknown:
			if add(at, "tool.called", TracePayload{Arguments: c.Arguments}); c.Status != Running {
				add(ended, "tool.completed", TracePayload{Status: c.Status, Result: c.Result})
			}
		}
	}
	slices.SortStableFunc(events, func(a, b TraceEvent) int { return a.Timestamp.Compare(b.Timestamp) })
	return events
}
