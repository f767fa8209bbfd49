package webhook

import (
	"fmt"
	"maps"
	"time"

	"sahayak/internal/guard/pii"
	"sahayak/internal/ident"
	"sahayak/internal/ticket"
)

// ticketData is a ticket as it is after a change, and what staff did to it.
type ticketData struct {
	Ticket ticket.Ticket `json:"ticket"`
	Action ticket.Action `json:"action,omitempty"`
	Author string        `json:"author,omitempty"`
	Text   string        `json:"text,omitempty"`
}

func (d ticketData) Clip(limit int) any {
	d.Text, d.Ticket.Summary = clip(d.Text, limit), clip(d.Ticket.Summary, limit)
	d.Ticket.Details = maps.Clone(d.Ticket.Details)
	for name, value := range d.Ticket.Details {
		d.Ticket.Details[name] = clip(value, limit)
	}
	return d
}

func (d ticketData) event(kind Type) Event {
	return Event{Type: kind, Timestamp: d.Ticket.UpdatedAt, AgentID: d.Ticket.AgentID, Data: d}
}

type messageData struct {
	ConversationID string   `json:"conversationId"`
	RunID          ident.ID `json:"runId"`
	Text           string   `json:"text"`
}

func (d messageData) Clip(limit int) any {
	d.Text = clip(d.Text, limit)
	return d
}

func clip(text string, limit int) string { return fmt.Sprintf("%.*s", limit, text) }

// Opened returns the events of a new ticket.
func Opened(t ticket.Ticket) []Event {
	data := ticketData{Ticket: t}
	if t.Kind == ticket.Handoff {
		return []Event{data.event(TicketCreated), data.event(HandoffRequested)}
	}
	return []Event{data.event(TicketCreated)}
}

// Amended returns the event of a ticket to which the bot added a contact, an
// order or a higher priority.
func Amended(t ticket.Ticket) Event { return ticketData{Ticket: t}.event(TicketUpdated) }

// Worked returns the event of something that staff did.
func Worked(t ticket.Ticket, deed ticket.Event) Event {
	// Staff may give the customer a phone number, which still must not leave unmasked.
	data := ticketData{Ticket: t, Action: deed.Action, Author: deed.Author, Text: pii.MaskText(deed.Text)}
	switch deed.Action {
	case ticket.Reply:
		return data.event(HandoffReplied)
	case ticket.Resolve:
		return data.event(TicketResolved)
	}
	return data.event(TicketUpdated)
}

// Wrote returns the event of a customer's masked message in a conversation that
// has an unresolved ticket.
func Wrote(agentID, conversationID string, runID ident.ID, masked string, at time.Time) Event {
	return Event{Type: HandoffMessage, Timestamp: at, AgentID: agentID, Data: messageData{conversationID, runID, masked}}
}
