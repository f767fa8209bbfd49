package store

import (
	"reflect"

	"gorm.io/gorm"

	"sahayak/internal/llm"
	"sahayak/internal/ticket"
)

// effects is all that a batch of turns stores besides its runs.
type effects struct {
	customers                []customerRow
	links                    []linkRow
	opened, changed, revised []ticket.Ticket
	// followUps are messages in conversations that already had a ticket.
	followUps []*runRow
	replays   []*replayRow
	entries   []encodedEntry
	usage     []*llm.UsageRow
	changes   []func(tx *gorm.DB) error
}

func effectsOf(turns []*encodedTurn) *effects {
	e := &effects{}
	for _, turn := range turns {
		e.customers, e.links, e.entries = append(e.customers, turn.customers...), append(e.links, turn.links...), append(e.entries, turn.entries...)
		e.opened, e.changed, e.revised = append(e.opened, turn.opened...), append(e.changed, turn.changed...), append(e.revised, turn.revised...)
		if turn.latest.State.Ticketed && !turn.run.Test && len(turn.opened) == 0 {
			e.followUps = append(e.followUps, &turn.run)
		}
		if turn.replay != nil {
			e.replays = append(e.replays, turn.replay)
		}
		if turn.usage != nil {
			e.usage = append(e.usage, turn.usage)
		}
		if turn.change != nil {
			e.changes = append(e.changes, turn.change)
		}
	}
	return e
}

// none names no field, and writeEffects sees nothing but these fields, so a new
// kind of effect cannot be skipped.
func (e *effects) none() bool { return reflect.ValueOf(e).Elem().IsZero() }

func (s *Store) writeEffects(tx *gorm.DB, e *effects) error {
	return firstError(
		func() error { return insertNew(tx, e.customers) },
		func() error { return insertNew(tx, e.links) },
		func() error { return s.insertTickets(tx, e.opened) },
		func() error { return amendTickets(tx, e.changed, "priority", "order_id", "customer") },
		func() error { return amendTickets(tx, e.revised, "details", "details_contact") },
		func() error { return s.insertReplays(tx, e.replays) },
		func() error { return s.emitEffects(tx, e) },
		func() error { return s.writeEntries(tx, e.entries) },
		func() error { return addUsage(tx, e.usage) },
		func() error { return applyChanges(tx, e.changes) },
	)
}
