package plain

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"sahayak/internal/customer"
)

// MaxOwners is the most contacts that an order should have. Owners stops one
// past it, so that a caller can tell.
const MaxOwners = 10

// guestID is the customer id that WooCommerce gives to every guest.
const guestID = "0"

// Owners packs an order's contacts into as few Contacts as hold them all. A
// field may list several. Repeats are left out, and so is whatever can be no
// phone or e-mail address, such as "n/a".
func Owners(id string, phones, emails []string) []customer.Contact {
	phones = distinct(phones, splitPhones, func(phone string) customer.Contact { return customer.Contact{Phone: phone} })
	emails = distinct(emails, splitEmails, func(email string) customer.Contact { return customer.Contact{Email: email} })
	var ids []string
	if id != "" && id != guestID {
		ids = []string{id}
	}
	var owners []customer.Contact
	for i := range max(len(ids), len(phones), len(emails)) {
		owners = append(owners, customer.Contact{ID: at(ids, i), Phone: at(phones, i), Email: at(emails, i)})
	}
	return owners
}

// MergeOwners packs two lists of one customer's contacts into one.
func MergeOwners(a, b []customer.Contact) []customer.Contact {
	if len(b) == 0 || slices.Equal(a, b) {
		return a
	}
	var (
		id             string
		phones, emails []string
	)
	for _, owner := range slices.Concat(a, b) {
		id, phones, emails = cmp.Or(id, owner.ID), append(phones, owner.Phone), append(emails, owner.Email)
	}
	return Owners(id, phones, emails)
}

func distinct(fields []string, split func(string) []string, contact func(string) customer.Contact) []string {
	var kept []string
	for _, field := range fields {
		for _, value := range split(field) {
			value = strings.TrimSpace(value)
			matches := func(other string) bool { return contact(value).Matches(contact(other)) }
			switch i := slices.IndexFunc(kept, matches); {
			case i >= 0:
				// The spelling with a country code tells more numbers apart.
				if strings.HasPrefix(value, "+") {
					kept[i] = value
				}
			case matches(value) && len(kept) <= MaxOwners: // only a real contact matches itself
				kept = append(kept, value)
			}
		}
	}
	return kept
}

// splitPhones leaves a field whole unless each part is a number, since some
// people write a slash after the area code.
func splitPhones(field string) []string {
	parts := strings.FieldsFunc(field, func(r rune) bool { return strings.ContainsRune(",;/|\n", r) })
	if slices.ContainsFunc(parts, func(part string) bool { return customer.PhoneKey(part) == "" }) {
		return []string{field}
	}
	return parts
}

func splitEmails(field string) []string {
	return strings.FieldsFunc(field, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;|<>", r) })
}

func at(values []string, i int) string {
	if i < len(values) {
		return values[i]
	}
	return ""
}
