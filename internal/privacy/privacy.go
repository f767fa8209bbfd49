// Package privacy finds, exports and erases what is stored about one customer,
// and deletes what has been kept long enough.
package privacy

import (
	"context"
	"strings"

	"sahayak/internal/customer"
	"sahayak/internal/fault"
	"sahayak/internal/gate"
	"sahayak/internal/ident"
)

// MaxRecords bounds what one request may reach, since an erasure is one transaction.
const MaxRecords = 5000

// ErrTooMany is the answer for an identifier such as a shop's placeholder phone.
var ErrTooMany = fault.New(fault.CodeTooLarge, "more than %d records have this identifier, so it is hardly one customer's", MaxRecords)

// Store is what the Service needs from the database. A list of more than
// MaxRecords fails with ErrTooMany.
type Store interface {
	// Ties returns those whose contact shares an identifier with who.
	Ties(ctx context.Context, who customer.Contact) ([]Tie, error)
	// ConversationTies returns all that the conversations have.
	ConversationTies(ctx context.Context, conversations []string) ([]Tie, error)
	// Mentioning returns the calls and plans whose arguments have any of the
	// mentions: one agent's or, without an id, all.
	Mentioning(ctx context.Context, agentID string, mentions []customer.Mention) ([]Mentioner, error)

	CountSelection(ctx context.Context, s Selection) (Counts, error)
	ReadSelection(ctx context.Context, s Selection) (Records, error)
	PendingCalls(ctx context.Context, s Selection) ([]ident.ID, error)
	// EraseSelection deletes all of it or none. It refuses while one of its calls
	// is pending or running.
	EraseSelection(ctx context.Context, s Selection) (Counts, error)
	// Scrub overwrites the copies of deleted rows in the database's own files, and
	// reports whether it could.
	Scrub(ctx context.Context) (bool, error)
}

// Service answers requests about one customer.
type Service struct {
	Store Store
	Gate  *gate.Gate
}

// Request names a customer by any of their identifiers.
type Request struct {
	customer.Contact
	AgentID string   `json:"agentId,omitempty" doc:"By default, every agent."`
	Include []string `json:"include,omitempty" maxItems:"5000" doc:"The ids of unconfirmed records that are the customer's too."`
}

func (r *Request) validate() error {
	r.ID, r.Phone, r.Email = strings.TrimSpace(r.ID), strings.TrimSpace(r.Phone), strings.TrimSpace(r.Email)
	switch {
	case r.IsZero():
		return fault.Invalid("phone", "is required, unless email or id is given")
	case r.Phone != "" && customer.PhoneKey(r.Phone) == "":
		return fault.Invalid("phone", "has too few digits")
	case r.Email != "" && customer.EmailKey(r.Email) == "":
		return fault.Invalid("email", "has no @")
	}
	return nil
}

// Tie is a stored contact, and one order or conversation that refers to it. A
// plan is a conversation of its own.
type Tie struct {
	customer.Link
	Ref          customer.Ref
	AgentID      string
	Conversation string
	// OrderRow is the order's row, and OrderKey its number's key.
	OrderRow int64
	OrderKey string
}

// asserted reports whether the store itself stands behind the contact.
func (t Tie) asserted() bool { return t.Basis != customer.Typed }

// Kind is what sort of record an id names.
type Kind string

// A Call stands alone only if it came through the gate's API or over MCP.
const (
	Conversation Kind = "conversation"
	Plan         Kind = "plan"
	Call         Kind = "call"
)

// Mentioner is a call or a plan whose arguments name someone.
type Mentioner struct {
	ID, AgentID string
	Kind        Kind
	// Several means that they may name others too.
	Several bool
}

// Selection is what is one customer's. Whatever hangs on a conversation or a call
// goes with it.
type Selection struct {
	Conversations []string
	Calls         []ident.ID
	Orders        []int64
	// Ties are to the customer's contacts, from any record. One that is not
	// selected loses only the contact.
	Ties []Tie
}

// Counts says how much a Selection holds.
type Counts struct {
	Contacts      int `json:"contacts"`
	Orders        int `json:"orders"`
	Conversations int `json:"conversations"`
	Messages      int `json:"messages" doc:"The customer's own."`
	Plans         int `json:"plans"`
	Tickets       int `json:"tickets"`
	OpenTickets   int `json:"openTickets" doc:"Of the tickets, those that are not resolved."`
	Calls         int `json:"calls"`
	PendingCalls  int `json:"pendingCalls" doc:"Of the calls, those that await approval. An erasure rejects them."`
}
