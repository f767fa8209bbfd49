package connector

import (
	"slices"
	"strings"
	"unicode"

	"sahayak/internal/order"
)

const maxNumberBytes = 64

// spellings are the ways in which a store may write a customer's number. They
// hold only letters, digits and "#-_./", so they are safe in any search syntax.
type spellings struct {
	// bare has no prefix: "1042", "403-1234567". It is "" if no order can have the number.
	bare string
	// all has the likeliest first: "ORD-1042", "ORD1042", "1042", "#1042".
	all []string
}

func spell(number order.Number, storePrefix string) spellings {
	if number.Key() == "" || len(number) > maxNumberBytes {
		return spellings{}
	}
	const joiners = "-_./"
	words := strings.FieldsFunc(string(number), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(joiners, r)
	})
	written := strings.Trim(strings.Join(words, "-"), joiners)
	rest := strings.TrimLeftFunc(written, func(r rune) bool { return !unicode.IsDigit(r) })
	if rest == "" {
		return spellings{written, []string{written}}
	}
	prefix := strings.ToUpper(strings.TrimRight(strings.TrimSuffix(written, rest), joiners))

	s := spellings{bare: rest}
	add := func(spelling string) {
		if number.Names(order.Number(spelling)) && !slices.Contains(s.all, spelling) {
			s.all = append(s.all, spelling)
		}
	}
	if storePrefix != "" {
		add(storePrefix + rest)
	}
	if len(words) == 1 {
		add(written)
	}
	if prefix != "" {
		add(prefix + "-" + rest)
		add(prefix + rest)
	}
	add(rest)
	add("#" + rest)
	return s
}
