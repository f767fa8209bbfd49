package store

import (
	"bytes"
	"strings"

	"gorm.io/gorm"

	"sahayak/internal/conversation"
	"sahayak/internal/secret"
	"sahayak/internal/ticket"
)

// isRepeat reports whether the event was recorded before under its key. If it was
// not, the key is now taken.
func (s *Store) isRepeat(tx *gorm.DB, conversationID string, event ticket.Event) (bool, error) {
	if event.Key == "" {
		return false, nil
	}
	replay := conversation.Replay{
		Key:     secret.Digest("staff\x00" + event.Key),
		Request: secret.Digest(strings.Join([]string{ticketID(ticketNumber(event.TicketID)), string(event.Action), event.Text}, "\x00")),
	}
	var rows []replayRow
	if err := tx.Where("digest = ? AND created_at >= ?", replay.Key, s.replayHorizon()).Find(&rows).Error; err != nil {
		return false, err
	}
	if len(rows) == 0 {
		sealed, err := s.seal(replay)
		if err != nil {
			return false, err
		}
		return false, s.insertReplays(tx, []*replayRow{{Digest: replay.Key, CreatedAt: s.now().UTC(), Sealed: sealed, ConversationID: conversationID}})
	}
	var earlier conversation.Replay
	if err := s.unseal(rows[0].Sealed, &earlier); err != nil {
		return false, err
	}
	if !bytes.Equal(earlier.Request, replay.Request) {
		return false, conversation.ErrKeyReused
	}
	return true, nil
}
