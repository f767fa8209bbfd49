// Package audit is the record of who changed what.
package audit

import (
	"time"

	"sahayak/internal/ident"
)

// Entry is one change. It names what was changed and never holds the values, so
// it cannot hold a secret.
type Entry struct {
	ID        ident.ID  `json:"id"`
	CreatedAt time.Time `json:"createdAt"`
	ActorID   string    `json:"actorId" doc:"A user's or a key's id."`
	Actor     string    `json:"actor" doc:"Their name at the time."`
	Operation string    `json:"operation" doc:"An operationId of this document."`
	Method    string    `json:"method"`
	Path      string    `json:"path"`
	AgentID   string    `json:"agentId,omitempty"`
	Summary   string    `json:"summary"`
}
