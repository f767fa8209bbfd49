// Package plain puts the parts of an order, as stores and sheets write them,
// into the form in which the bot tells and compares them.
package plain

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// The statuses that are worked out rather than copied.
const (
	Cancelled          = "Cancelled"
	Refunded           = "Refunded"
	PartiallyRefunded  = "Partially Refunded"
	PartiallyFulfilled = "Partially Fulfilled"
	Unfulfilled        = "Unfulfilled"
)

var (
	code       = regexp.MustCompile(`^([a-z][a-z0-9_ -]*|[A-Z][A-Z0-9_ -]*)$`)
	minorWords = []string{"a", "an", "and", "as", "at", "by", "for", "in", "of", "on", "the", "to"}
	acronyms   = []string{"cod", "ndr", "ofd", "qc", "rto", "upi"}
)

// Status turns a code such as OUT_FOR_DELIVERY or wc-on-hold into title-case
// words. Text in mixed case or another script is already words.
func Status(s string) string {
	if s = strings.TrimSpace(s); !code.MatchString(s) {
		return s
	}
	words := strings.FieldsFunc(strings.TrimPrefix(strings.ToLower(s), "wc-"), func(r rune) bool {
		return r == '_' || r == '-' || r == ' '
	})
	for i, word := range words {
		if slices.Contains(acronyms, word) {
			words[i] = strings.ToUpper(word)
		} else if i == 0 || !slices.Contains(minorWords, word) {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, " ")
}

// ShopifyStatus makes one status of the three that Shopify keeps for an order.
func ShopifyStatus(cancelled bool, fulfillment, financial string) string {
	fulfillment, financial = Status(fulfillment), Status(financial)
	switch {
	case cancelled:
		return Cancelled
	case financial == Refunded && (fulfillment == Unfulfilled || fulfillment == "Restocked"):
		return Refunded
	case fulfillment == "Partial":
		return PartiallyFulfilled
	}
	return cmp.Or(fulfillment, financial)
}
