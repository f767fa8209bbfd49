// Package pii finds personal data in a message and masks it, while leaving the
// order numbers, amounts and references that support needs.
package pii

import (
	"cmp"
	"slices"
	"strings"

	"sahayak/internal/nlu/text"
)

// Kind is a class of personal data.
type Kind string

// The kinds of personal data.
const (
	Card        Kind = "card" // also its expiry date
	SSN         Kind = "ssn"
	Aadhaar     Kind = "aadhaar"
	PAN         Kind = "pan"
	UPI         Kind = "upi"
	BankAccount Kind = "bank_account" // also an IBAN, and an IFSC given with an account
	OTP         Kind = "otp"
	CVV         Kind = "cvv"
	Password    Kind = "password" // also a card or UPI PIN
	Email       Kind = "email"
	Phone       Kind = "phone"
)

// Span is one piece of personal data.
type Span struct {
	Kind       Kind
	Start, End int // byte offsets into Message.Text
}

// Find returns the personal data in m, in order and without overlaps.
func Find(m text.Message) []Span {
	f := finder{Message: m}
	for i := 0; i < len(m.Tokens); i++ {
		switch token := &m.Tokens[i]; token.Kind {
		case text.Number:
			i = f.number(i)
		case text.Mixed:
			i = f.code(i)
		case text.Symbol:
			if token.Lower == "@" {
				f.address(i, i)
			}
		case text.Word:
			if token.Lower == "at" {
				f.spelledAddress(i)
			} else if namesPassword(token.Lower) {
				f.password(i)
			}
		}
	}
	if f.banking {
		f.spans = append(f.spans, f.branches...)
	}
	return merge(f.spans)
}

// Mask replaces each span of s with its label, such as [CARD]. The spans are
// those that Find returned for the message whose Text is s.
func Mask(s string, spans []Span) string {
	if len(spans) == 0 {
		return s
	}
	var masked strings.Builder
	at := 0
	for _, span := range spans {
		masked.WriteString(s[at:span.Start])
		masked.WriteString("[" + strings.ToUpper(string(span.Kind)) + "]")
		at = span.End
	}
	masked.WriteString(s[at:])
	return masked.String()
}

// MaskText masks any string. One without personal data comes back unchanged;
// one with it also comes back sanitized, as by [text.Sanitize].
func MaskText(s string) string {
	m := text.Analyze(s)
	if spans := Find(m); len(spans) > 0 {
		return Mask(m.Text, spans)
	}
	return s
}

// finder is the state of one pass over a message.
type finder struct {
	text.Message
	spans    []Span
	branches []Span // codes shaped like an IFSC, which count only if banking is set
	banking  bool   // the message gives an account or names an IFSC
	hasCard  bool
	covered  int // the token after the last password, so that none is scanned twice
}

// add records the tokens first to last, inclusive.
func (f *finder) add(kind Kind, first, last int) {
	f.addBytes(kind, f.Tokens[first].Start, f.Tokens[last].End)
}

func (f *finder) addBytes(kind Kind, start, end int) {
	f.spans = append(f.spans, Span{kind, start, end})
	f.banking = f.banking || kind == BankAccount
	f.hasCard = f.hasCard || kind == Card
}

// is reports whether token i exists and is of the given kind.
func (f *finder) is(i int, kind text.Kind) bool {
	return i >= 0 && i < len(f.Tokens) && f.Tokens[i].Kind == kind
}

// isText reports whether token i exists and is made of letters or digits.
func (f *finder) isText(i int) bool {
	return i >= 0 && i < len(f.Tokens) && f.Tokens[i].Kind != text.Symbol
}

// isOneOf reports whether token i is one of the given ASCII symbols.
func (f *finder) isOneOf(i int, symbols string) bool {
	token := f.At(i)
	return len(token) == 1 && strings.IndexByte(symbols, token[0]) >= 0
}

// links reports whether token i is one of the symbols, with no space on either side.
func (f *finder) links(i int, symbols string) bool {
	return f.isOneOf(i, symbols) && f.Joined(i) && f.Joined(i+1)
}

// startsLine reports whether a line break comes just before token i.
func (f *finder) startsLine(i int) bool {
	return i > 0 && i < len(f.Tokens) && f.Text[f.Tokens[i].Start-1] == '\n'
}

// merge orders spans and joins those that overlap. The earliest and longest
// names the result, so the phone number inside a UPI id is part of that id.
func merge(spans []Span) []Span {
	if len(spans) < 2 {
		return spans
	}
	slices.SortStableFunc(spans, func(a, b Span) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	merged := spans[:1]
	for _, span := range spans[1:] {
		if last := &merged[len(merged)-1]; span.Start < last.End {
			last.End = max(last.End, span.End)
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}
