package store

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"gorm.io/gorm"

	"sahayak/internal/conversation"
	"sahayak/internal/gate"
	"sahayak/internal/ident"
	"sahayak/internal/live"
	"sahayak/internal/privacy"
	"sahayak/internal/webhook"
)

// encodedEntry is a gate.Entry with its call as a row.
type encodedEntry struct {
	*gate.Entry
	call     callRow
	mentions []mentionRow
}

// Enter implements gate.Store. Entries share the queue, and so the commits, of turns.
func (s *Store) Enter(_ context.Context, entry *gate.Entry) error {
	entries, err := s.encodeEntries([]*gate.Entry{entry})
	if err != nil {
		return err
	}
	// It has no run, but the queue knows what is waiting by its conversation.
	turn := &encodedTurn{run: runRow{ConversationID: ident.New().String()}, entries: entries, opened: entry.Tickets}
	if err = s.turns.append(turn, entry.Durable()); errors.Is(err, conversation.ErrOvertaken) {
		return gate.ErrMoved
	}
	return err
}

func (s *Store) encodeEntries(entries []*gate.Entry) (encoded []encodedEntry, err error) {
	for _, entry := range entries {
		e := encodedEntry{Entry: entry}
		if entry.Call.ID != 0 {
			if e.call, err = s.callRow(entry); err != nil {
				return nil, err
			}
			e.mentions = s.mentionRows(privacy.Call, entry.Call.ID.String(), entry.Call.AgentID, entry.Mentions)
		}
		encoded = append(encoded, e)
	}
	return encoded, nil
}

// writeEntries may run again for the same entries, if their batch fails.
func (s *Store) writeEntries(tx *gorm.DB, entries []encodedEntry) error {
	if len(entries) == 0 {
		return nil
	}
	var (
		added    []callRow
		mentions []mentionRow
		events   []gate.Event
	)
	for _, e := range entries {
		if events = append(events, e.Events...); e.From == nil && e.call.ID != 0 {
			added, mentions = append(added, e.call), append(mentions, e.mentions...)
		}
	}
	return firstError(
		func() error { return insert(tx, added) },
		func() error { return insert(tx, mentions) },
		func() error { return moveCalls(tx, entries) },
		func() error { return s.appendReceipts(tx, entries) },
		func() error { return insertEvents(tx, events) },
		func() error { return insertBotMessages(tx, entries) },
		func() error { return s.emitApprovals(tx, entries) },
	)
}

func moveCalls(tx *gorm.DB, entries []encodedEntry) error {
	for _, e := range entries {
		if e.From == nil {
			continue
		}
		moved := tx.Model(&callRow{}).Where("id = ? AND status IN ?", e.call.ID, e.From).Select("verdict", "status", "due", "body").Updates(e.call)
		if err := touched(moved, changeError{gate.ErrMoved}); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) emitApprovals(tx *gorm.DB, entries []encodedEntry) error {
	return s.outbox.emit(tx, func() (events []webhook.Event, _ error) {
		for _, e := range entries {
			events = append(events, webhook.Held(e.Entry)...)
		}
		return events, nil
	})
}

// announceEntries tells listeners of entries that are committed.
func (s *Store) announceEntries(entries []encodedEntry) {
	for _, e := range entries {
		if e.Tell != "" {
			s.notices.Publish(live.Conversation(e.Call.ConversationID))
		}
		if len(e.Tickets) > 0 {
			s.notices.Publish(live.Tickets)
		}
	}
	if len(entries) > 0 {
		s.notices.Publish(live.Gate)
	}
}

type botMessageRow struct {
	ID             ident.ID `gorm:"primaryKey;autoIncrement:false"`
	ConversationID string
	Text           string
}

func (botMessageRow) TableName() string { return "bot_messages" }

func (r botMessageRow) entry() conversation.Entry {
	return conversation.Entry{ID: r.ID, Role: conversation.Bot, Text: r.Text, CreatedAt: r.ID.Time()}
}

func insertBotMessages(tx *gorm.DB, entries []encodedEntry) error {
	for _, e := range entries {
		if e.Tell == "" {
			continue
		}
		id, err := nextEntryID(tx, e.Call.ConversationID)
		if err == nil {
			err = tx.Create(&botMessageRow{id, e.Call.ConversationID, e.Tell}).Error
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// withBotMessages adds to a conversation's staff entries what the bot has said
// outside its turns.
func withBotMessages(db *gorm.DB, entries []conversation.Entry, conversationID string, after ident.ID) ([]conversation.Entry, error) {
	var rows []botMessageRow
	err := db.Where("conversation_id = ? AND id > ?", conversationID, after).Order("id DESC").Limit(maxTranscript).Find(&rows).Error
	for _, r := range rows {
		entries = append(entries, r.entry())
	}
	slices.SortFunc(entries, func(a, b conversation.Entry) int { return cmp.Compare(a.ID, b.ID) })
	return entries, err
}
