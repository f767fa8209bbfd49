package store

import (
	"context"
	"database/sql"
	"strconv"
	"strings"
	"sync"
	"time"

	"gorm.io/gorm"

	"sahayak/internal/customer"
	"sahayak/internal/ident"
	"sahayak/internal/live"
	"sahayak/internal/nlu/language"
	"sahayak/internal/ticket"
)

const ticketPrefix = "TKT-"

type ticketRow struct {
	Number                   int64 `gorm:"primaryKey;autoIncrement:false"`
	AgentID, ConversationID  string
	RunID                    ident.ID
	Kind                     ticket.Kind
	Reason, Summary          string
	Language                 language.Language
	Priority                 int
	Status                   ticket.Status
	OrderID                  string
	Details                  map[string]string `gorm:"serializer:json"`
	Assignee                 string
	Replied                  bool
	Customer, DetailsContact customer.Ref
	CreatedAt                time.Time
	UpdatedAt                time.Time `gorm:"autoUpdateTime:false"`
}

func (ticketRow) TableName() string { return "tickets" }

func ticketID(number int64) string { return ticketPrefix + strconv.FormatInt(number, 10) }

// ticketNumber returns 0, which no ticket has, for what is no ticket's id.
func ticketNumber(id string) int64 {
	number, _ := strconv.ParseInt(strings.TrimPrefix(strings.ToUpper(id), ticketPrefix), 10, 64)
	return number
}

func newTicketRow(t ticket.Ticket) ticketRow {
	return ticketRow{
		Number: ticketNumber(t.ID), AgentID: t.AgentID, ConversationID: t.ConversationID, RunID: t.RunID,
		Kind: t.Kind, Reason: t.Reason, Summary: t.Summary, Language: t.Language, Priority: t.Priority.Rank(), Status: t.Status,
		OrderID: t.OrderID, Details: t.Details, Assignee: t.Assignee, Replied: t.Replied,
		Customer: t.Customer, DetailsContact: t.DetailsContact, CreatedAt: t.CreatedAt, UpdatedAt: t.UpdatedAt,
	}
}

func (r ticketRow) ticket() ticket.Ticket {
	return ticket.Ticket{
		ID: ticketID(r.Number), AgentID: r.AgentID, ConversationID: r.ConversationID, RunID: r.RunID,
		Kind: r.Kind, Reason: r.Reason, Summary: r.Summary, Language: r.Language, Priority: ticket.Priorities[r.Priority], Status: r.Status,
		OrderID: r.OrderID, Details: r.Details, Assignee: r.Assignee, Replied: r.Replied,
		Customer: r.Customer, DetailsContact: r.DetailsContact, CreatedAt: r.CreatedAt, UpdatedAt: r.UpdatedAt,
	}
}

// ticketNumbers hands out numbers from a block that the database has reserved.
// Blocks grow with demand, so a quiet store's numbers have no gaps to speak of,
// and a busy one's cost no commit of their own.
type ticketNumbers struct {
	mu         sync.Mutex
	last, end  int64
	size       int64
	reservedAt time.Time
}

// NextTicketID implements ticket.Registry.
func (s *Store) NextTicketID(ctx context.Context) (string, error) {
	const maxBlock = 1024
	n := &s.numbers
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.last == n.end {
		if n.size = min(2*n.size, maxBlock); time.Since(n.reservedAt) > time.Second {
			n.size = 1
		}
		var end int64
		err := s.write(ctx, func(tx *gorm.DB) error {
			return tx.Raw("UPDATE counters SET value = value + ? WHERE name = 'ticket' RETURNING value", n.size).Scan(&end).Error
		})
		if err != nil {
			return "", unavailable(err)
		}
		n.last, n.end, n.reservedAt = end-n.size, end, time.Now()
	}
	n.last++
	return ticketID(n.last), nil
}

// OpenRequest implements ticket.Registry.
func (s *Store) OpenRequest(_ context.Context, agentID, orderID, reason string) (string, error) {
	const query = `SELECT number FROM tickets WHERE agent_id = ? AND order_id = ? AND reason = ?
		AND kind = 'request' AND order_id <> '' AND status <> 'resolved'`
	var number int64
	if found, err := s.lookup(query, []any{agentID, orderID, reason}, &number); !found {
		return "", err
	}
	return ticketID(number), nil
}

// UnresolvedTickets implements pipeline.Store. It fills in only the fields that a
// turn reads.
func (s *Store) UnresolvedTickets(_ context.Context, conversationID string) ([]ticket.Ticket, error) {
	const query = `SELECT number, kind, reason, priority, order_id, replied, customer FROM tickets
		WHERE conversation_id = ? AND status <> 'resolved' ORDER BY number`
	rows, err := lookupAll(s, query, []any{conversationID}, func(rows *sql.Rows, r *ticketRow) error {
		return rows.Scan(&r.Number, &r.Kind, &r.Reason, &r.Priority, &r.OrderID, &r.Replied, &r.Customer)
	})
	return convert(rows, ticketRow.ticket), err
}

func (s *Store) insertTickets(tx *gorm.DB, tickets []ticket.Ticket) error {
	return insert(tx, convert(tickets, newTicketRow))
}

// amendTickets writes only the given columns; the rest are staff's.
func amendTickets(tx *gorm.DB, tickets []ticket.Ticket, columns ...string) error {
	for _, t := range tickets {
		row := newTicketRow(t)
		if err := tx.Model(&row).Select("updated_at", columns).Updates(row).Error; err != nil {
			return err
		}
	}
	return nil
}

// Ticket returns one ticket.
func (s *Store) Ticket(ctx context.Context, id string) (ticket.Ticket, error) {
	return takeTicket(s.read(ctx), id)
}

func takeTicket(db *gorm.DB, id string) (ticket.Ticket, error) {
	var row ticketRow
	err := db.Where("number = ?", ticketNumber(id)).Take(&row).Error
	return row.ticket(), orNotFound(err, "ticket", id)
}

// Tickets returns a page of tickets.
func (s *Store) Tickets(ctx context.Context, f ticket.Filter) ([]ticket.Ticket, error) {
	query := s.read(ctx).Limit(f.Limit)
	for column, value := range map[string]string{"conversation_id": f.ConversationID, "kind": string(f.Kind), "status": string(f.Status)} {
		if value != "" {
			query = query.Where(column+" = ?", value)
		}
	}
	if f.Agents != nil {
		query = query.Where("agent_id IN ?", f.Agents)
	}
	if f.Queue {
		query = query.Where("status <> 'resolved'").Order("priority, number")
	} else {
		query = query.Order("number DESC")
	}
	switch {
	case f.AfterID == "":
	case f.Queue:
		query = query.Where("(priority, number) > (?, ?)", f.AfterPriority.Rank(), ticketNumber(f.AfterID))
	default:
		query = query.Where("number < ?", ticketNumber(f.AfterID))
	}
	var rows []ticketRow
	err := query.Find(&rows).Error
	return convert(rows, ticketRow.ticket), err
}

// UpdateTicket implements ticket.Store.
func (s *Store) UpdateTicket(ctx context.Context, event ticket.Event, change func(*ticket.Ticket) error) (t ticket.Ticket, err error) {
	err = s.write(ctx, func(tx *gorm.DB) error {
		if t, err = takeTicket(tx, event.TicketID); err != nil {
			return err
		}
		if repeat, err := s.isRepeat(tx, t.ConversationID, event); err != nil || repeat {
			return err
		}
		if err := change(&t); err != nil {
			return err
		}
		row := newTicketRow(t)
		if err := tx.Model(&row).Select("status", "assignee", "replied", "updated_at").Updates(row).Error; err != nil {
			return err
		}
		if err := s.emitStaffWork(tx, t, event); err != nil {
			return err
		}
		id, err := nextEntryID(tx, t.ConversationID)
		if err != nil {
			return err
		}
		return tx.Create(&eventRow{id, row.Number, t.ConversationID, event.Action, event.Author, event.Text}).Error
	})
	if err == nil {
		s.notices.Publish(live.Tickets)
		s.notices.Publish(live.Conversation(t.ConversationID))
	}
	return t, err
}
