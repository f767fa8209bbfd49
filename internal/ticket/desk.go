package ticket

import (
	"context"
	"strings"
	"time"
	"unicode/utf8"

	"sahayak/internal/fault"
	"sahayak/internal/guard/pii"
	"sahayak/internal/nlu/text"
)

// MaxMessageLength bounds a staff reply or note, in characters.
const MaxMessageLength = 4000

// Action is something that staff do to a ticket.
type Action string

// A reply goes to the customer; a note stays with staff.
const (
	Claim   Action = "claim"
	Release Action = "release"
	Reply   Action = "reply"
	Note    Action = "note"
	Resolve Action = "resolve"
)

// Event records one Action.
type Event struct {
	TicketID string
	Action   Action
	Author   string
	Text     string
	// Key, if it is set, makes a repeat of the event do nothing.
	Key string
}

// Store keeps tickets for the Desk.
type Store interface {
	// UpdateTicket applies change to the ticket as it is stored, and records the
	// event, in one transaction. A repeat only returns the ticket.
	UpdateTicket(ctx context.Context, event Event, change func(*Ticket) error) (Ticket, error)
}

// Desk is where staff work on tickets.
type Desk struct {
	store Store
	now   func() time.Time
}

// NewDesk returns a Desk over store.
func NewDesk(store Store, now func() time.Time) *Desk { return &Desk{store: store, now: now} }

// Act does what event describes and returns the ticket as it then is.
func (d *Desk) Act(ctx context.Context, event Event) (Ticket, error) {
	if event.Action == Reply || event.Action == Note {
		if strings.TrimSpace(event.Text) == "" {
			return Ticket{}, fault.Invalid("text", "must not be empty")
		}
		if utf8.RuneCountInString(event.Text) > MaxMessageLength {
			return Ticket{}, fault.Invalid("text", "must have at most %d characters", MaxMessageLength)
		}
		event.Text = withoutSecrets(event.Text)
	}
	return d.store.UpdateTicket(ctx, event, func(t *Ticket) error {
		t.UpdatedAt = d.now().UTC()
		return t.apply(event)
	})
}

func (t *Ticket) apply(event Event) error {
	if t.Status == Resolved && event.Action != Note {
		return fault.New(fault.CodeConflict, "ticket %s is already resolved", t.ID)
	}
	switch event.Action {
	case Claim:
		if t.Assignee != "" && t.Assignee != event.Author {
			return fault.New(fault.CodeConflict, "ticket %s is already claimed by %s", t.ID, t.Assignee)
		}
		t.Status, t.Assignee = Claimed, event.Author
	case Release:
		t.Status, t.Assignee = Open, ""
	case Reply:
		if t.Replied = true; t.Assignee == "" {
			t.Status, t.Assignee = Claimed, event.Author
		}
	case Resolve:
		t.Status = Resolved
	}
	return nil
}

// withoutSecrets masks cards, passwords and the like. Phones and e-mail
// addresses stay, since staff hand out the courier's and their own.
func withoutSecrets(raw string) string {
	message := text.Analyze(raw)
	var secrets []pii.Span
	for _, span := range pii.Find(message) {
		if span.Kind != pii.Phone && span.Kind != pii.Email {
			secrets = append(secrets, span)
		}
	}
	if len(secrets) == 0 {
		return strings.TrimSpace(raw)
	}
	return pii.Mask(message.Text, secrets)
}

// Counts says how much work is unresolved.
type Counts struct {
	Waiting int `json:"waiting" doc:"Tickets that nobody has claimed."`
	Claimed int `json:"claimed"`
}
