package store

import (
	"context"

	"sahayak/internal/ticket"
)

// CountTickets counts the unresolved tickets of some agents, or of all if agents is nil.
func (s *Store) CountTickets(ctx context.Context, agents []string) (counts ticket.Counts, err error) {
	query := s.read(ctx).Model(&ticketRow{}).Where("status <> 'resolved'")
	if agents != nil {
		// The search stays on the queue's index, which leaves resolved tickets out.
		query = query.Where(s.dialect.unindexed+"agent_id IN ?", agents)
	}
	err = query.Select("COUNT(*) FILTER (WHERE status = 'open') AS waiting, COUNT(*) FILTER (WHERE status = 'claimed') AS claimed").Scan(&counts).Error
	return counts, err
}
