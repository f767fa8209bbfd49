package store

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"

	"sahayak/internal/ident"
	"sahayak/internal/live"
)

// expiryPiece is how many records one transaction deletes.
const expiryPiece = 250

// isSettled is true of a table's row unless its conversation has an unresolved
// ticket, or a call that waits or runs.
func isSettled(table string) string {
	return `NOT EXISTS (SELECT 1 FROM tickets t WHERE t.conversation_id = ` + table + `.conversation_id AND t.status <> 'resolved')
		AND NOT EXISTS (SELECT 1 FROM calls c WHERE c.conversation_id = ` + table + `.conversation_id AND c.conversation_id <> '' AND c.due <> 0)`
}

// ExpireRuns implements privacy.Archive.
func (s *Store) ExpireRuns(ctx context.Context, before time.Time) error {
	const noCallWaits = " AND NOT EXISTS (SELECT 1 FROM calls c WHERE c.run_id = runs.id AND c.run_id <> 0 AND c.due <> 0)"
	horizon := ident.At(before)
	return errors.Join(
		expire(ctx, s, "runs", "id", "id < ? AND "+isSettled("runs")+noCallWaits, horizon, removeRuns),
		s.expireRows(ctx, "ticket_events", "id < ? AND "+isSettled("ticket_events"), horizon),
		s.expireRows(ctx, "bot_messages", "id < ? AND "+isSettled("bot_messages"), horizon))
}

// ExpireTickets implements privacy.Archive.
func (s *Store) ExpireTickets(ctx context.Context, before time.Time) error {
	defer s.notices.Publish(live.Tickets)
	return expire(ctx, s, "tickets", "number", "status = 'resolved' AND updated_at < ? AND "+isSettled("tickets"), before.UTC(), removeTickets)
}

// ExpireCalls implements privacy.Archive. A plan keeps its calls, without which
// its steps could be taken again.
func (s *Store) ExpireCalls(ctx context.Context, before time.Time) error {
	const isOver = "due = 0 AND NOT EXISTS (SELECT 1 FROM plans WHERE plans.run_id = calls.run_id)"
	return errors.Join(
		expire(ctx, s, "calls", "id", "id < ? AND "+isOver, ident.At(before), removeCalls),
		s.expireRows(ctx, "security_events", "id < ?", ident.At(before)))
}

// ExpireAudit implements privacy.Archive.
func (s *Store) ExpireAudit(ctx context.Context, before time.Time) error {
	return s.expireRows(ctx, "audit_entries", "id < ?", ident.At(before))
}

// expireRows is expire for rows on which nothing hangs.
func (s *Store) expireRows(ctx context.Context, table, condition string, horizon ident.ID) error {
	return expire(ctx, s, table, "id", condition, horizon, func(tx *gorm.DB, ids []ident.ID) error {
		return execIn(tx, "DELETE FROM "+table+" WHERE id IN ?", ids)
	})
}

// expire walks a table once in the order of its key. A reader finds each piece; the
// writer checks it again, deletes it, and then rests for as long as that took.
func expire[Key ~int64](ctx context.Context, s *Store, table, key, condition string, horizon any, remove func(*gorm.DB, []Key) error) error {
	for after := Key(0); ; {
		var found []Key
		err := s.read(ctx).Table(table).Where(key+" > ?", after).Where(condition, horizon).Order(key).Limit(expiryPiece).Pluck(key, &found).Error
		if err != nil || len(found) == 0 {
			return err
		}
		started := time.Now()
		err = s.write(ctx, func(tx *gorm.DB) error {
			var still []Key
			if err := tx.Table(table).Where(key+" IN ?", found).Where(condition, horizon).Pluck(key, &still).Error; err != nil {
				return err
			}
			return remove(tx, still)
		})
		if err != nil || len(found) < expiryPiece {
			return err
		}
		after = found[len(found)-1]
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Since(started)):
		}
	}
}
