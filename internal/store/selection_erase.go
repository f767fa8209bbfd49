package store

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"sahayak/internal/customer"
	"sahayak/internal/fault"
	"sahayak/internal/gate"
	"sahayak/internal/live"
	"sahayak/internal/privacy"
)

// EraseSelection implements privacy.Store.
func (s *Store) EraseSelection(ctx context.Context, selection privacy.Selection) (erased privacy.Counts, err error) {
	if err := s.turns.flush(); err != nil {
		return erased, err
	}
	err = s.write(ctx, func(tx *gorm.DB) error {
		// The links go first, which is what dropErasedTurns looks for.
		linked, err := queryIn[customer.Ref](tx, "DELETE FROM customer_links WHERE conversation_id IN ? RETURNING ref", selection.Conversations)
		if err != nil {
			return err
		}
		r, err := reachOf(tx, selection)
		if err != nil {
			return err
		}
		// Its outcome could be neither recorded nor receipted.
		if r.callsThatAre(gate.Pending) != nil || r.callsThatAre(gate.Running) != nil {
			return fault.New(fault.CodeConflict, "one of the customer's tool calls is under way, so nothing was erased: try again in a moment")
		}
		erased = r.counts()
		if err := r.erase(tx); err != nil {
			return err
		}
		return removeUnusedContacts(tx, append(linked, convert(r.Ties, func(t privacy.Tie) customer.Ref { return t.Ref })...))
	})
	if err == nil {
		s.notices.Publish(live.Runs)
		s.notices.Publish(live.Tickets)
		s.notices.Publish(live.Gate)
	}
	return erased, err
}

func (r *reach) erase(tx *gorm.DB) error {
	return firstError(
		func() error { return execIn(tx, "DELETE FROM webhook_deliveries WHERE subject IN ?", r.subjects()) },
		func() error {
			return execIn(tx, "DELETE FROM security_events WHERE call_id IN ? AND call_id <> 0", r.callIDs())
		},
		func() error {
			return execEachIn(tx, r.Conversations,
				"DELETE FROM replays WHERE conversation_id IN ?",
				"DELETE FROM bot_messages WHERE conversation_id IN ?")
		},
		func() error { return removeCalls(tx, r.callIDs()) },
		func() error {
			return removeTickets(tx, convert(r.tickets, func(t ticketRow) int64 { return t.Number }))
		},
		func() error { return removeRuns(tx, r.runIDs()) },
		func() error { return removeOrders(tx, r.Orders) },
		func() error { return r.untie(tx) },
	)
}

// untie takes the customer's contacts out of the records that stay.
func (r *reach) untie(tx *gorm.DB) error {
	for _, t := range r.Ties {
		var err error
		switch {
		case t.Basis == customer.Named:
			err = untieOrder(tx, t)
		case t.Conversation != "" && !slices.Contains(r.Conversations, t.Conversation):
			err = untieConversation(tx, t)
		}
		if err == nil && t.Basis == customer.Typed {
			const blank = "UPDATE tickets SET details_contact = '' WHERE details_contact = ? AND details_contact <> '' AND agent_id = ?"
			err = tx.Exec(blank, t.Ref, t.AgentID).Error
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func untieOrder(tx *gorm.DB, t privacy.Tie) error {
	if err := tx.Exec("DELETE FROM order_owners WHERE order_id = ? AND ref = ?", t.OrderRow, t.Ref).Error; err != nil {
		return err
	}
	return tx.Exec("UPDATE orders SET owners = replace(owners, ?, '') WHERE id = ?", " "+t.Ref, t.OrderRow).Error
}

func untieConversation(tx *gorm.DB, t privacy.Tie) error {
	for _, statement := range []string{
		"DELETE FROM customer_links WHERE ref = ? AND conversation_id = ?",
		"UPDATE tickets SET customer = '' WHERE customer = ? AND conversation_id = ?",
		"UPDATE runs SET state = replace(state, ?, '') WHERE conversation_id = ?",
	} {
		if err := tx.Exec(statement, t.Ref, t.Conversation).Error; err != nil {
			return err
		}
	}
	return nil
}
