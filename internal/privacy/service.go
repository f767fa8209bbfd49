package privacy

import (
	"context"

	"sahayak/internal/auth"
	"sahayak/internal/conversation"
	"sahayak/internal/customer"
	"sahayak/internal/fault"
	"sahayak/internal/gate"
	"sahayak/internal/order"
	"sahayak/internal/planner"
	"sahayak/internal/receipt"
	"sahayak/internal/run"
	"sahayak/internal/ticket"
	"sahayak/internal/webhook"
)

// Preview is what an export would hold, and an erasure delete.
type Preview struct {
	Finding
	Counts Counts `json:"counts"`
}

// Preview changes nothing. For a customer of whom nothing is stored, it counts nothing.
func (s *Service) Preview(ctx context.Context, r Request) (Preview, error) {
	f, err := s.find(ctx, r)
	if err != nil {
		return Preview{}, err
	}
	counts, err := s.Store.CountSelection(ctx, f.selection)
	return Preview{*f, counts}, err
}

// Export is all that is stored about a customer.
type Export struct {
	Contacts []customer.Contact `json:"contacts"`
	Records
}

// Records are the contents of a Selection.
type Records struct {
	Orders         []order.Order      `json:"orders"`
	Conversations  []Thread           `json:"conversations"`
	Plans          []planner.Plan     `json:"plans" doc:"With their real arguments."`
	Tickets        []ticket.Ticket    `json:"tickets"`
	Calls          []gate.Call        `json:"calls" doc:"A held call has its real arguments."`
	Receipts       []receipt.Receipt  `json:"receipts"`
	SecurityEvents []gate.Event       `json:"securityEvents"`
	Deliveries     []webhook.Delivery `json:"webhookDeliveries"`
}

// Thread is a whole conversation.
type Thread struct {
	ID    string               `json:"id"`
	Turns []run.Run            `json:"turns,omitempty" doc:"Each message, with the reply, its rating and its trace."`
	Staff []conversation.Entry `json:"staffEntries,omitempty" doc:"Staff's replies and notes, and what the bot said between turns."`
}

// Export reads it all.
func (s *Service) Export(ctx context.Context, r Request) (Export, error) {
	f, err := s.find(ctx, r)
	if err != nil {
		return Export{}, err
	}
	records, err := s.Store.ReadSelection(ctx, f.selection)
	return Export{f.Contacts, records}, err
}

// Erasure is what was deleted.
type Erasure struct {
	Erased   Counts `json:"erased"`
	Scrubbed bool   `json:"scrubbed" doc:"The database's files no longer hold the deleted rows. It is false on PostgreSQL, and on SQLite during a long read such as a backup: then erase again."`
}

// Erase deletes it all, and may be repeated. Calls that await approval are first
// rejected in the caller's name, so that their receipts say how they ended.
func (s *Service) Erase(ctx context.Context, by auth.Principal, r Request) (e Erasure, err error) {
	f, err := s.find(ctx, r)
	if err != nil {
		return e, err
	}
	pending, err := s.Store.PendingCalls(ctx, f.selection)
	if err != nil {
		return e, err
	}
	for _, id := range pending {
		// After a conflict, someone else has just decided on it.
		if _, err := s.Gate.Decide(ctx, id, by, false, ""); err != nil && !fault.Is(err, fault.CodeConflict) {
			return e, err
		}
	}
	if e.Erased, err = s.Store.EraseSelection(ctx, f.selection); err != nil {
		return e, err
	}
	e.Erased.PendingCalls = len(pending)
	e.Scrubbed, err = s.Store.Scrub(context.WithoutCancel(ctx))
	return e, err
}
