package store

import (
	"context"
	"encoding/json"
	"iter"

	"sahayak/internal/order"
)

// Orders yields an agent's imported orders without their owners, reading a piece at
// a time. An error is the last thing yielded.
func (s *Store) Orders(ctx context.Context, agentID string) iter.Seq2[order.Order, error] {
	const query = `SELECT id, core, body FROM orders AS kept
		WHERE agent_id = ? AND (core, id) > (?, ?) AND import_id NOT IN (SELECT id FROM unfinished_imports)
		AND NOT EXISTS (SELECT 1 FROM orders WHERE agent_id = kept.agent_id AND core = kept.core AND number = kept.number
			AND id > kept.id AND import_id NOT IN (SELECT id FROM unfinished_imports))
		ORDER BY core, id LIMIT ?`
	return func(yield func(order.Order, error) bool) {
		for last := (orderRow{}); ; {
			var rows []orderRow
			if err := s.read(ctx).Raw(query, agentID, last.Core, last.ID, importPiece).Scan(&rows).Error; err != nil {
				yield(order.Order{}, err)
				return
			}
			for _, last = range rows {
				var o order.Order
				if err := json.Unmarshal([]byte(last.Body), &o); !yield(o, err) || err != nil {
					return
				}
			}
			if len(rows) < importPiece {
				return
			}
		}
	}
}
