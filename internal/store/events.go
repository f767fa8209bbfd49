package store

import (
	"slices"

	"gorm.io/gorm"

	"sahayak/internal/ticket"
	"sahayak/internal/webhook"
)

// emitTurns queues the events of turns whose rows tx has written.
func (s *Store) emitTurns(tx *gorm.DB, turns []*encodedTurn) error {
	return s.outbox.emit(tx, func() (events []webhook.Event, _ error) {
		for _, turn := range turns {
			for _, t := range turn.opened {
				events = append(events, webhook.Opened(t)...)
			}
			for _, partial := range slices.Concat(turn.changed, turn.revised) {
				t, err := takeTicket(tx, partial.ID)
				if err != nil {
					return nil, err
				}
				events = append(events, webhook.Amended(t))
			}
			if r := &turn.run; turn.latest.State.Ticketed && !r.Test && len(turn.opened) == 0 {
				events = append(events, webhook.Wrote(r.AgentID, r.ConversationID, r.ID, r.Message, r.ID.Time()))
			}
		}
		return events, nil
	})
}

func (s *Store) emitStaffWork(tx *gorm.DB, t ticket.Ticket, deed ticket.Event) error {
	return s.outbox.emit(tx, func() ([]webhook.Event, error) { return []webhook.Event{webhook.Worked(t, deed)}, nil })
}
