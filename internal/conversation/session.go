// Package conversation is what the bot remembers between a customer's messages.
// A conversation has no row of its own: it is its turns, and each turn stores
// the State that the next one starts from.
package conversation

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"sahayak/internal/ident"
)

const (
	issuedPrefix = "ses_"
	timeLength   = 10 // of an ident.ID, enough to order by
	issuedLength = len(issuedPrefix) + timeLength + 26
)

// Session is a caller's handle on a conversation.
type Session struct {
	ID      string
	AgentID string
	// Owner is the key or user to whom the ID is private, or "" for anyone who knows it.
	Owner string
	Test  bool
}

// NewSessionID returns an unguessable id.
func NewSessionID() string {
	return issuedPrefix + ident.New().String()[:timeLength] + strings.ToLower(rand.Text())
}

// LooksIssued reports whether id has the form that NewSessionID gives.
func LooksIssued(id string) bool {
	return len(id) == issuedLength && strings.HasPrefix(id, issuedPrefix)
}

// MayBeSecret reports whether id could hold one that we gave out, even mangled by
// a stray quote or space. Such an id is never logged.
func MayBeSecret(id string) bool { return strings.Contains(strings.ToLower(id), issuedPrefix) }

// ConversationID is a hash of the session, and the only form in which it is
// stored. An issued id lends it its time, so that new conversations are appended
// to the index instead of scattered over it.
func (s Session) ConversationID() string {
	input := append(make([]byte, 0, 128), s.Owner...)
	input = append(append(input, 0), s.AgentID...)
	if s.Test {
		input = append(input, 1)
	}
	sum := sha256.Sum256(append(append(input, 0), s.ID...))
	if LooksIssued(s.ID) {
		return "c" + s.ID[len(issuedPrefix):][:timeLength] + hex.EncodeToString(sum[:14])
	}
	return "k" + hex.EncodeToString(sum[:16])
}
