package store

import (
	"context"
	"encoding/json"
	"slices"

	"gorm.io/gorm"

	"sahayak/internal/customer"
	"sahayak/internal/gate"
	"sahayak/internal/ident"
	"sahayak/internal/privacy"
	"sahayak/internal/run"
	"sahayak/internal/ticket"
	"sahayak/internal/tool"
)

// reach is a selection, with the records that hang on it as of one moment.
type reach struct {
	privacy.Selection
	runs    []runRow
	calls   []gate.Call
	tickets []ticketRow
}

func reachOf(db *gorm.DB, selection privacy.Selection) (r reach, err error) {
	r.Selection = selection
	if r.runs, err = queryIn[runRow](db, "SELECT id, kind, conversation_id FROM runs WHERE conversation_id IN ? ORDER BY id", r.Conversations); err != nil {
		return r, err
	}
	alone, err := decodeIn[gate.Call](db, "SELECT body FROM calls WHERE id IN ?", r.Calls)
	if err != nil {
		return r, err
	}
	filed, err := queryIn[ticketRow](db, "SELECT * FROM tickets WHERE number IN ?", ticketsFiled(alone))
	if err != nil {
		return r, err
	}
	if r.calls, err = decodeIn[gate.Call](db, "SELECT body FROM calls WHERE conversation_id IN ? AND conversation_id <> ''", r.Conversations); err != nil {
		return r, err
	}
	r.tickets, err = queryIn[ticketRow](db, "SELECT * FROM tickets WHERE conversation_id IN ?", r.Conversations)
	r.calls, r.tickets = append(r.calls, alone...), append(r.tickets, filed...)
	return r, err
}

// decodeIn is queryIn for one column of JSON.
func decodeIn[Item, T any](db *gorm.DB, query string, list []T) ([]Item, error) {
	bodies, err := queryIn[string](db, query, list)
	items := make([]Item, len(bodies))
	for i, body := range bodies {
		if err := json.Unmarshal([]byte(body), &items[i]); err != nil {
			return nil, err
		}
	}
	return items, err
}

// ticketsFiled returns the numbers of the tickets that calls opened.
func ticketsFiled(calls []gate.Call) (numbers []int64) {
	for _, c := range calls {
		var filed tool.Filed
		if c.Tool == tool.CreateTicket && c.Result != nil && json.Unmarshal(c.Result.Data, &filed) == nil && !filed.Existed {
			numbers = append(numbers, ticketNumber(filed.TicketID))
		}
	}
	return numbers
}

func (r *reach) runIDs() []ident.ID { return convert(r.runs, func(r runRow) ident.ID { return r.ID }) }

func (r *reach) callIDs() []ident.ID {
	return convert(r.calls, func(c gate.Call) ident.ID { return c.ID })
}

func (r *reach) callsThatAre(status gate.Status) (ids []ident.ID) {
	for _, c := range r.calls {
		if c.Status == status {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// subjects are what its webhook deliveries are filed under.
func (r *reach) subjects() []string {
	return slices.Concat(r.Conversations, convert(r.callIDs(), ident.ID.String), convert(r.tickets, func(t ticketRow) string { return ticketID(t.Number) }))
}

func (r *reach) counts() privacy.Counts {
	n := privacy.Counts{Orders: len(r.Orders), Tickets: len(r.tickets), Calls: len(r.calls), PendingCalls: len(r.callsThatAre(gate.Pending))}
	contacts, chats := map[customer.Ref]bool{}, map[string]bool{}
	for _, t := range r.Ties {
		contacts[t.Ref] = true
	}
	for _, row := range r.runs {
		if row.Kind == run.Plan {
			n.Plans++
		} else {
			n.Messages, chats[row.ConversationID] = n.Messages+1, true
		}
	}
	for _, t := range r.tickets {
		if t.Status != ticket.Resolved {
			n.OpenTickets++
		}
	}
	n.Contacts, n.Conversations = len(contacts), len(chats)
	return n
}

// CountSelection implements privacy.Store.
func (s *Store) CountSelection(ctx context.Context, selection privacy.Selection) (privacy.Counts, error) {
	r, err := reachOf(s.read(ctx), selection)
	return r.counts(), err
}

// PendingCalls implements privacy.Store.
func (s *Store) PendingCalls(ctx context.Context, selection privacy.Selection) ([]ident.ID, error) {
	r, err := reachOf(s.read(ctx), selection)
	return r.callsThatAre(gate.Pending), err
}
