package run

import (
	"encoding/json"
	"time"

	"sahayak/internal/ident"
)

// Kind says which door a run came in by.
type Kind string

// A chat run has an Outcome. Every other kind has a Detail.
const (
	Chat  Kind = "chat"
	Model Kind = "model"
	Plan  Kind = "plan"
	Gate  Kind = "gate"
	MCP   Kind = "mcp"
	// Context is a request for context outside any run, and Reported an app's own account.
	Context  Kind = "context"
	Reported Kind = "reported"
)

// Begin starts the record of anything but a chat turn.
func Begin(kind Kind, principal string) Run {
	id := ident.New()
	return Run{ID: id, CreatedAt: id.Time(), Kind: kind, Principal: principal}
}

// MarshalJSON leaves a chat turn's fields out of the other kinds.
func (r Run) MarshalJSON() ([]byte, error) {
	if r.Kind == Chat {
		type plain Run
		return json.Marshal(plain(r))
	}
	return json.Marshal(struct {
		ID        ident.ID        `json:"runId"`
		Kind      Kind            `json:"kind"`
		CreatedAt time.Time       `json:"createdAt"`
		Principal string          `json:"principal,omitempty"`
		AgentID   string          `json:"agentId,omitempty"`
		Test      bool            `json:"test,omitempty"`
		Message   string          `json:"message,omitempty"`
		Rating    *Rating         `json:"rating,omitempty"`
		Detail    json.RawMessage `json:"detail,omitempty"`
	}{r.ID, r.Kind, r.CreatedAt, r.Principal, r.AgentID, r.Test, r.Message, r.Rating, r.Detail})
}
