package conversation

import (
	"errors"
	"time"

	"sahayak/internal/customer"
	"sahayak/internal/fault"
	"sahayak/internal/gate"
	"sahayak/internal/ident"
	"sahayak/internal/run"
	"sahayak/internal/ticket"
)

// ErrOvertaken means that a turn was not stored because another got there first
// with the same turn number, request or idempotency key. Taking the turn again
// will see what the other did.
var ErrOvertaken = errors.New("another turn was stored first")

// Turn is all that one message changes. It is stored in one transaction.
type Turn struct {
	Run      run.Run
	State    State
	Contacts []customer.Link
	Opened   []ticket.Ticket
	Changed  []ticket.Ticket
	Revised  []ticket.Ticket
	Entries  []*gate.Entry
	Replay   *Replay
	// Previous is how the turn before left the conversation, if there was one.
	Previous Standing
	// Durable turns are committed before their reply leaves.
	Durable bool
}

// Standing is how a turn leaves its conversation.
type Standing struct {
	RunID  ident.ID
	Ending run.Ending
}

// Standing returns the next turn's Previous.
func (t *Turn) Standing() Standing { return Standing{t.Run.ID, t.Run.Ending()} }

// Latest is where a conversation stands. Turn is 0 if there is no such conversation.
type Latest struct {
	Turn     int
	State    State
	Standing Standing
}

// ReplayWindow is how long an idempotency key is honoured.
const ReplayWindow = 24 * time.Hour

// ErrKeyReused refuses a request whose idempotency key is another's.
var ErrKeyReused = &fault.Error{Code: fault.CodeConflict, Field: "Idempotency-Key", Message: "was already used for a different request"}

// Replay is the reply that a repeat of a request gets.
type Replay struct {
	// Key and Request are hashes: of the idempotency key within its scope, and of
	// the request that used it.
	Key, Request []byte
	Response     []byte
}

// Role says who wrote an Entry.
type Role string

// A Notice tells of something that staff did, such as resolving a ticket.
const (
	Customer Role = "customer"
	Bot      Role = "bot"
	Staff    Role = "staff"
	Note     Role = "note"
	Notice   Role = "notice"
)

// Entry is one line of a transcript.
type Entry struct {
	// ID orders the entries. A customer's message and the bot's reply share their run's.
	ID          ident.ID         `json:"id"`
	Role        Role             `json:"role" enum:"customer,bot,staff,note,notice"`
	Text        string           `json:"text" doc:"For a notice: claim, release or resolve."`
	CreatedAt   time.Time        `json:"createdAt"`
	Author      string           `json:"author,omitempty"`
	TicketID    string           `json:"ticketId,omitempty"`
	Held        bool             `json:"held,omitempty" doc:"The turn's request was held for approval."`
	Source      run.Source       `json:"responseSource,omitempty"`
	Suggestions []run.Suggestion `json:"suggestions,omitempty"`
	Rating      *run.Rating      `json:"rating,omitempty"`
}

// ForCustomer returns the entries that a customer may see: no notes, no staff
// names, and of the notices only that a ticket was resolved.
func ForCustomer(entries []Entry) []Entry {
	visible := []Entry{}
	for _, entry := range entries {
		if entry.Role != Note && (entry.Role != Notice || entry.Text == string(ticket.Resolve)) {
			entry.Author = ""
			visible = append(visible, entry)
		}
	}
	return visible
}
