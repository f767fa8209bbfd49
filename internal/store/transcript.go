package store

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"gorm.io/gorm"

	"sahayak/internal/conversation"
	"sahayak/internal/ident"
	"sahayak/internal/ticket"
)

// maxTranscript is how many of a conversation's latest turns, and of its staff
// events, a transcript holds.
const maxTranscript = 1000

type eventRow struct {
	ID             ident.ID `gorm:"primaryKey;autoIncrement:false"`
	TicketNumber   int64
	ConversationID string
	Action         ticket.Action
	Author, Text   string
}

func (eventRow) TableName() string { return "ticket_events" }

func (r eventRow) entry() conversation.Entry {
	entry := conversation.Entry{ID: r.ID, Text: r.Text, CreatedAt: r.ID.Time(), Author: r.Author, TicketID: ticketID(r.TicketNumber)}
	switch r.Action {
	case ticket.Reply:
		entry.Role = conversation.Staff
	case ticket.Note:
		entry.Role = conversation.Note
	default:
		entry.Role, entry.Text = conversation.Notice, string(r.Action)
	}
	return entry
}

// Transcript returns what was said in a conversation, oldest first.
func (s *Store) Transcript(ctx context.Context, conversationID string) ([]conversation.Entry, error) {
	runs, err := s.findRuns(ctx, s.read(ctx).Where("conversation_id = ?", conversationID).Order("turn DESC").Limit(maxTranscript))
	if err != nil {
		return nil, err
	}
	entries, err := s.StaffEntries(ctx, conversationID, 0)
	for _, r := range runs {
		entries = append(entries, conversation.Entry{ID: r.ID, Role: conversation.Customer, Text: r.Message, CreatedAt: r.CreatedAt})
		if r.Response != "" {
			entries = append(entries, conversation.Entry{
				ID: r.ID, Role: conversation.Bot, Text: r.Response, CreatedAt: r.CreatedAt,
				TicketID: r.TicketID, Held: r.HeldACall(), Source: r.Source, Suggestions: r.Suggestions, Rating: r.Rating,
			})
		}
	}
	slices.SortStableFunc(entries, func(a, b conversation.Entry) int { return cmp.Compare(a.ID, b.ID) })
	return entries, err
}

// StaffEntries returns what staff did in a conversation after an entry, and what
// the bot said of it, oldest first.
func (s *Store) StaffEntries(ctx context.Context, conversationID string, after ident.ID) (entries []conversation.Entry, err error) {
	err = s.snapshot(ctx, func(tx *gorm.DB) error {
		var rows []eventRow
		err := tx.Where("conversation_id = ? AND id > ?", conversationID, after).Order("id DESC").Limit(maxTranscript).Find(&rows).Error
		if err == nil {
			entries, err = withBotMessages(tx, convert(rows, eventRow.entry), conversationID, after)
		}
		return err
	})
	return entries, err
}

// nextEntryID follows all else in a conversation, whichever server's clock stamped
// that. So ids are in commit order, and a listener that asks for "after this one"
// misses none.
func nextEntryID(tx *gorm.DB, conversationID string) (ident.ID, error) {
	var last ident.ID
	err := tx.Raw(`SELECT COALESCE(MAX(id), 0) FROM (
		SELECT MAX(id) AS id FROM ticket_events WHERE conversation_id = @id
		UNION ALL SELECT MAX(id) FROM bot_messages WHERE conversation_id = @id
		UNION ALL SELECT (SELECT id FROM runs WHERE conversation_id = @id ORDER BY turn DESC LIMIT 1)) AS latest`,
		sql.Named("id", conversationID)).Scan(&last).Error
	return ident.After(last), err
}
