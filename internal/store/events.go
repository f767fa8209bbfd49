package store

import (
	"slices"

	"gorm.io/gorm"

	"sahayak/internal/ticket"
	"sahayak/internal/webhook"
)

// emitEffects queues the events of effects whose rows tx has written: a ticket's opening
// before its changes, and those before what the customer wrote.
func (s *Store) emitEffects(tx *gorm.DB, e *effects) error {
	return s.outbox.emit(tx, func() (events []webhook.Event, _ error) {
		for _, t := range e.opened {
			events = append(events, webhook.Opened(t)...)
		}
		for _, partial := range slices.Concat(e.changed, e.revised) {
			t, err := takeTicket(tx, partial.ID)
			if err != nil {
				return nil, err
			}
			events = append(events, webhook.Amended(t))
		}
		for _, r := range e.followUps {
			events = append(events, webhook.Wrote(r.AgentID, r.ConversationID, r.ID, r.Message, r.ID.Time()))
		}
		return events, nil
	})
}

func (s *Store) emitStaffWork(tx *gorm.DB, t ticket.Ticket, deed ticket.Event) error {
	return s.outbox.emit(tx, func() ([]webhook.Event, error) { return []webhook.Event{webhook.Worked(t, deed)}, nil })
}
