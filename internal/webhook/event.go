// Package webhook tells other systems what happened, as Standard Webhooks. An
// event is queued in the transaction of the change that it reports, and sent
// until the endpoint takes it or three days have passed.
package webhook

import (
	"encoding/json"
	"time"
)

// Type names a kind of event.
type Type string

// Test is sent only on request, whatever the endpoint subscribes to.
const (
	TicketCreated     Type = "ticket.created"
	TicketUpdated     Type = "ticket.updated"
	TicketResolved    Type = "ticket.resolved"
	HandoffRequested  Type = "handoff.requested"
	HandoffMessage    Type = "handoff.message"
	HandoffReplied    Type = "handoff.replied"
	ApprovalRequested Type = "approval.requested"
	ApprovalDecided   Type = "approval.decided"
	ApprovalExpired   Type = "approval.expired"
	ApprovalCompleted Type = "approval.completed"
	Test              Type = "webhook.test"
)

// Types lists what an endpoint can subscribe to.
var Types = []Type{
	TicketCreated, TicketUpdated, TicketResolved, HandoffRequested, HandoffMessage, HandoffReplied,
	ApprovalRequested, ApprovalDecided, ApprovalExpired, ApprovalCompleted,
}

// Event is one thing that happened, and as JSON the body of its deliveries.
type Event struct {
	Type      Type      `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	AgentID   string    `json:"agentId,omitempty"`
	// Data must hold no personal data.
	Data any `json:"data"`
	// Truncated says that texts were cut to keep the body small.
	Truncated bool `json:"truncated,omitempty"`
}

// Subject is the id of the ticket, conversation or call that the event tells of.
func (e Event) Subject() string {
	switch data := e.Data.(type) {
	case ticketData:
		return data.Ticket.ID
	case messageData:
		return data.ConversationID
	case callData:
		return data.Approval.ID.String()
	}
	return ""
}

// Clipper is Data with free text in it.
type Clipper interface {
	// Clip returns a copy in which no text has more than limit characters.
	Clip(limit int) any
}

// maxBodyBytes is the size that the specification advises staying under.
const maxBodyBytes = 20_000

// Body returns what is sent. If that is too large, the longest texts are cut.
func (e Event) Body() ([]byte, error) {
	whole, canClip := e.Data.(Clipper)
	for limit := 2048; ; limit /= 2 {
		body, err := json.Marshal(e)
		if err != nil || len(body) < maxBodyBytes || !canClip || limit == 0 {
			return body, err
		}
		e.Data, e.Truncated = whole.Clip(limit), true
	}
}
