// Package customer says how a customer is recognised and reached. The store
// keeps each Contact encrypted, in one place; everything else refers to it.
package customer

import (
	"cmp"
	"strings"
)

const (
	minPhoneDigits = 7
	// A number written without its country code has at least this many digits.
	minNationalDigits = 9
	maxCountryDigits  = 3
	indianDigits      = 10
)

// Contact is what is known of one customer. Any field may be blank.
type Contact struct {
	ID    string `json:"id,omitempty" doc:"The store's own id for the customer."`
	Phone string `json:"phone,omitempty"`
	Email string `json:"email,omitempty"`
}

// Ref points to a stored Contact without revealing it. Equal contacts have
// equal refs, and the zero Contact has the zero Ref.
type Ref string

// IsZero reports whether nothing is known.
func (c Contact) IsZero() bool { return c == Contact{} }

// Reachable reports whether staff could call or write to the customer.
func (c Contact) Reachable() bool { return c.Phone != "" || c.Email != "" }

// Or fills c's blank fields from other.
func (c Contact) Or(other Contact) Contact {
	return Contact{ID: cmp.Or(c.ID, other.ID), Phone: cmp.Or(c.Phone, other.Phone), Email: cmp.Or(c.Email, other.Email)}
}

// Matches reports whether the two share an id, phone or e-mail address. A blank
// matches nothing, not even another blank.
func (c Contact) Matches(other Contact) bool {
	email := EmailKey(c.Email)
	return c.ID != "" && c.ID == other.ID ||
		email != "" && email == EmailKey(other.Email) ||
		samePhone(c.Phone, other.Phone)
}

// EmailKey is the form in which addresses are compared, or "" if s is none.
func EmailKey(s string) string {
	if !strings.Contains(s, "@") {
		return ""
	}
	return strings.ToLower(strings.TrimSpace(s))
}

// PhoneKey is a number's last digits, which every spelling of it shares, or ""
// if s is no phone number.
func PhoneKey(s string) string {
	digits := phoneDigits(s)
	return digits[max(0, len(digits)-minNationalDigits):]
}

// samePhone allows one side to lack its country code.
func samePhone(a, b string) bool {
	short, long := phoneDigits(a), phoneDigits(b)
	if len(short) > len(long) {
		short, long = long, short
		a = b
	}
	if short == "" || short == long {
		return short != ""
	}
	country, ok := strings.CutSuffix(long, short)
	if !ok || strings.Contains(a, "+") || len(short) < minNationalDigits || len(country) > maxCountryDigits {
		return false
	}
	// Nine digits of a ten-digit Indian number are a guess, not a spelling.
	return len(short) > minNationalDigits || len(long) > minNationalDigits+1 && !strings.HasPrefix(long, "91")
}

// phoneDigits drops punctuation and the zeros that are dialled before a number.
func phoneDigits(s string) string {
	digits := strings.TrimLeft(strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, strings.Replace(s, "(0)", "", 1)), "0")
	// Elsewhere a zero after the country code may be part of the number.
	if national, ok := strings.CutPrefix(digits, "910"); ok && len(national) == indianDigits {
		digits = "91" + national
	}
	if len(digits) < minPhoneDigits {
		return ""
	}
	return digits
}
