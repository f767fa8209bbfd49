package ticket

import (
	"cmp"
	"context"
	"slices"
	"time"

	"sahayak/internal/customer"
)

// TestID is the number of every ticket in a test conversation. None is stored.
const TestID = "TKT-TEST"

// Registry is what opening a ticket needs from the database.
type Registry interface {
	// NextTicketID returns a number that is never given out again.
	NextTicketID(ctx context.Context) (string, error)
	// OpenRequest returns the id of the unresolved request of that reason for an
	// order, or "" if there is none.
	OpenRequest(ctx context.Context, agentID, orderID, reason string) (string, error)
}

// Folder holds one conversation's unresolved tickets during a turn. What it
// opens or changes is stored in the turn's own transaction, so a ticket and the
// reply that announces it exist together or not at all.
type Folder struct {
	Registry Registry
	// Stamp has the fields that all tickets of this turn share.
	Stamp Ticket
	Test  bool

	Unresolved []Ticket
	opened     []int // indexes into Unresolved
	changed    []int
	revised    []Ticket
}

// Open files draft, unless an unresolved ticket already covers it: a
// conversation has one handoff, and an order one request for each reason.
func (f *Folder) Open(ctx context.Context, draft Ticket) (id string, existed bool, err error) {
	if at := slices.IndexFunc(f.Unresolved, draft.coveredBy); at >= 0 {
		f.amend(at, draft)
		f.revise(f.Unresolved[at].ID, draft)
		return f.Unresolved[at].ID, true, nil
	}
	if draft.Kind == Request {
		if id, err = f.Filed(ctx, draft.OrderID, draft.Reason); err != nil || id != "" {
			f.revise(id, draft)
			return id, true, err
		}
	}
	draft.ID = TestID
	if !f.Test {
		if draft.ID, err = f.Registry.NextTicketID(ctx); err != nil {
			return "", false, err
		}
	}
	draft.AgentID, draft.ConversationID, draft.RunID = f.Stamp.AgentID, f.Stamp.ConversationID, f.Stamp.RunID
	draft.Language, draft.Status = f.Stamp.Language, Open
	draft.CreatedAt, draft.UpdatedAt = f.now(), f.now()
	f.opened = append(f.opened, len(f.Unresolved))
	f.Unresolved = append(f.Unresolved, draft)
	return draft.ID, false, nil
}

// Filed returns the id of the unresolved request of that reason for an order,
// from this conversation or another, or "" if there is none.
func (f *Folder) Filed(ctx context.Context, orderID, reason string) (string, error) {
	if orderID == "" {
		return "", nil
	}
	wanted := Ticket{Kind: Request, OrderID: orderID, Reason: reason}
	if at := slices.IndexFunc(f.Unresolved, wanted.coveredBy); at >= 0 {
		return f.Unresolved[at].ID, nil
	}
	if f.Test {
		return "", nil
	}
	return f.Registry.OpenRequest(ctx, f.Stamp.AgentID, orderID, reason)
}

// AddContact puts the customer's contact on the unresolved tickets.
func (f *Folder) AddContact(ref customer.Ref) {
	for at, t := range f.Unresolved {
		f.amend(at, Ticket{Priority: t.Priority, Customer: ref})
	}
}

// Opened returns the tickets to insert.
func (f *Folder) Opened() []Ticket { return f.toStore(f.opened) }

// Changed returns the stored tickets whose priority, order or contact is new.
func (f *Folder) Changed() []Ticket { return f.toStore(f.changed) }

// Revised returns the stored requests that were made again with new details. Only
// their id, details and time are filled in.
func (f *Folder) Revised() []Ticket { return f.revised }

func (f *Folder) revise(id string, draft Ticket) {
	if id != "" && draft.Kind == Request && len(draft.Details) > 0 && !f.Test {
		f.revised = append(f.revised, Ticket{ID: id, Details: draft.Details, DetailsContact: draft.DetailsContact, UpdatedAt: f.now()})
	}
}

func (f *Folder) toStore(indexes []int) []Ticket {
	if f.Test {
		return nil
	}
	var tickets []Ticket
	for _, at := range indexes {
		tickets = append(tickets, f.Unresolved[at])
	}
	return tickets
}

// amend adds what draft knows and the ticket does not. A priority only rises.
func (f *Folder) amend(at int, draft Ticket) {
	t := &f.Unresolved[at]
	before := *t
	t.Customer, t.OrderID = cmp.Or(draft.Customer, t.Customer), cmp.Or(t.OrderID, draft.OrderID)
	if draft.Priority.Rank() < t.Priority.Rank() {
		t.Priority = draft.Priority
	}
	if t.Customer == before.Customer && t.Priority == before.Priority && t.OrderID == before.OrderID {
		return
	}
	t.UpdatedAt = f.now()
	if !slices.Contains(f.opened, at) && !slices.Contains(f.changed, at) {
		f.changed = append(f.changed, at)
	}
}

func (f *Folder) now() time.Time { return f.Stamp.CreatedAt }

func (t Ticket) coveredBy(other Ticket) bool {
	return t.Kind == other.Kind && (t.Kind == Handoff || t.Reason == other.Reason && t.OrderID == other.OrderID)
}
