package customer

import (
	"slices"
	"strings"
)

// Basis is why a record is tied to a contact.
type Basis string

// All but Typed are the store's own word on who someone is.
const (
	// Ordered is an order's first contact, and Named any further one.
	Ordered Basis = "ordered"
	Named   Basis = "named"
	// Vouched is asserted by a key, or by a signed identity.
	Vouched Basis = "vouched"
	// Proved is the contact on an order that the conversation proved to be its own.
	Proved Basis = "proved"
	// Typed is only what someone wrote in a chat.
	Typed Basis = "typed"
)

// Link ties a conversation to a contact.
type Link struct {
	Contact Contact
	Basis   Basis
}

// Mention is one identifier in a tool's arguments, in the form that its
// spellings share: a kind, a colon and a value.
type Mention string

// OrderMention returns the Mention of an order number's key.
func OrderMention(key string) Mention { return Mention("order:" + key) }

// Mentions returns c's identifiers. A phone is known by its last ten digits.
func (c Contact) Mentions() (mentions []Mention) {
	if c.ID != "" {
		mentions = append(mentions, Mention("id:"+c.ID))
	}
	if email := EmailKey(c.Email); email != "" {
		mentions = append(mentions, Mention("email:"+email))
	}
	if digits := phoneDigits(c.Phone); digits != "" {
		mentions = append(mentions, Mention("phone:"+digits[max(0, len(digits)-indianDigits):]))
	}
	return mentions
}

// Distinct sorts mentions and drops the repeats. With two of one kind left, they
// may be of several people.
func Distinct(mentions []Mention) (distinct []Mention, several bool) {
	slices.Sort(mentions)
	distinct = slices.Compact(mentions)
	kinds := map[string]bool{}
	for _, m := range distinct {
		kind, _, _ := strings.Cut(string(m), ":")
		kinds[kind] = true
	}
	return distinct, len(kinds) < len(distinct)
}
