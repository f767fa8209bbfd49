package order

import (
	"strings"
	"unicode"
)

// Number is an order number as somebody wrote it: "#1042", "ord 12345".
type Number string

// Key is the number without case or punctuation: "1042", "ORD12345".
func (n Number) Key() string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToUpper(r)
		}
		return -1
	}, string(n))
}

// Core is the Key without its prefix of letters. Every way to write one order's
// number has the same Core, so it is what an index or a guess counter uses.
func (n Number) Core() string {
	key := n.Key()
	if core := strings.TrimLeftFunc(key, unicode.IsLetter); core != "" {
		return core
	}
	return key
}

// Names reports whether n may mean the order numbered id. Customers drop and
// add prefixes, but two different prefixes are two different orders.
func (n Number) Names(id Number) bool {
	written, actual := n.Key(), id.Key()
	return written != "" && (written == actual || written == id.Core() || n.Core() == actual)
}
