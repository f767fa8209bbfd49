package webhook

import (
	"time"

	"sahayak/internal/gate"
	"sahayak/internal/policy"
)

// callData is a held call as the log has it: masked.
type callData struct {
	Approval gate.Call `json:"approval"`
}

// Clip leaves out what can be large. The API has it.
func (d callData) Clip(int) any {
	d.Approval.Arguments, d.Approval.Result = nil, nil
	return d
}

// Held returns the events of a change to a call that needed approval.
func Held(e *gate.Entry) []Event {
	c := e.Call
	var (
		kind Type
		at   time.Time
	)
	switch {
	case c.Status == gate.Pending:
		kind, at = ApprovalRequested, c.CreatedAt
	case c.Status == gate.Expired:
		kind, at = ApprovalExpired, *c.FinishedAt
	case c.Review != nil && e.From[0] == gate.Pending:
		kind, at = ApprovalDecided, c.Review.At
	case c.Verdict == policy.Approve && c.FinishedAt != nil:
		kind, at = ApprovalCompleted, *c.FinishedAt
	default:
		return nil
	}
	return []Event{{Type: kind, Timestamp: at, AgentID: c.AgentID, Data: callData{c}}}
}
