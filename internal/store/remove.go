package store

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"sahayak/internal/customer"
	"sahayak/internal/ident"
)

// Erasure and retention remove records through these, so that each takes along
// what hangs on it, down to a contact that nothing refers to any more.

func removeRuns(tx *gorm.DB, ids []ident.ID) error {
	err := execEachIn(tx, ids,
		"DELETE FROM ratings WHERE run_id IN ?",
		"DELETE FROM run_events WHERE run_id IN ?",
		"DELETE FROM context_given WHERE run_id IN ?",
		"DELETE FROM context_decisions WHERE run_id IN ?",
		"DELETE FROM context_decisions WHERE id IN ?")
	if err != nil {
		return err
	}
	return removeFromConversations(tx, "runs WHERE id IN ?", ids)
}

func removeCalls(tx *gorm.DB, ids []ident.ID) error {
	if err := execIn(tx, "DELETE FROM mentions WHERE subject IN ?", convert(ids, ident.ID.String)); err != nil {
		return err
	}
	return removeFromConversations(tx, "calls WHERE id IN ?", ids)
}

func removeTickets(tx *gorm.DB, numbers []int64) error {
	// Another conversation about the same order may have given the details.
	given, err := queryIn[customer.Ref](tx, "SELECT details_contact FROM tickets WHERE number IN ? AND details_contact <> ''", numbers)
	if err == nil {
		err = removeFromConversations(tx, "tickets WHERE number IN ?", numbers)
	}
	if err != nil {
		return err
	}
	return removeUnusedContacts(tx, given)
}

// removeFromConversations deletes rows, and then the links and mentions of each of
// their conversations of which nothing is left to find.
func removeFromConversations[T any](tx *gorm.DB, rows string, ids []T) error {
	conversations, err := queryIn[string](tx, "DELETE FROM "+rows+" RETURNING conversation_id", ids)
	if err != nil {
		return err
	}
	slices.Sort(conversations)
	conversations = slices.Compact(conversations)
	if err := execIn(tx, "DELETE FROM mentions WHERE subject IN ? AND "+isEmpty("mentions.subject"), conversations); err != nil {
		return err
	}
	refs, err := queryIn[customer.Ref](tx,
		"DELETE FROM customer_links WHERE conversation_id IN ? AND "+isEmpty("customer_links.conversation_id")+" RETURNING ref", conversations)
	if err != nil {
		return err
	}
	return removeUnusedContacts(tx, refs)
}

func isEmpty(conversation string) string {
	return `NOT EXISTS (SELECT 1 FROM runs r WHERE r.conversation_id = ` + conversation + `)
		AND NOT EXISTS (SELECT 1 FROM tickets t WHERE t.conversation_id = ` + conversation + `)
		AND NOT EXISTS (SELECT 1 FROM calls c WHERE c.conversation_id = ` + conversation + ` AND c.conversation_id <> '')`
}

func removeOrders(tx *gorm.DB, ids []int64) error {
	refs, err := queryIn[customer.Ref](tx, "SELECT ref FROM order_owners WHERE order_id IN ?", ids)
	if err == nil {
		err = execIn(tx, "DELETE FROM orders WHERE id IN ?", ids)
	}
	if err != nil {
		return err
	}
	return removeUnusedContacts(tx, refs)
}

// removeOrdersWhere leaves the writer to others between pieces.
func (s *Store) removeOrdersWhere(ctx context.Context, condition string, values ...any) error {
	for {
		var ids []int64
		err := s.write(ctx, func(tx *gorm.DB) error {
			if err := tx.Model(&orderRow{}).Where(condition, values...).Limit(importPiece).Pluck("id", &ids).Error; err != nil {
				return err
			}
			return removeOrders(tx, ids)
		})
		if err != nil || len(ids) < importPiece {
			return err
		}
	}
}

func removeUnusedContacts(tx *gorm.DB, refs []customer.Ref) error {
	return execIn(tx, `DELETE FROM customers WHERE ref IN ?
		AND NOT EXISTS (SELECT 1 FROM order_owners o WHERE o.ref = customers.ref)
		AND NOT EXISTS (SELECT 1 FROM customer_links l WHERE l.ref = customers.ref)
		AND NOT EXISTS (SELECT 1 FROM tickets t WHERE t.details_contact = customers.ref AND t.details_contact <> '')`, refs)
}
