package text

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Sanitize returns s as every later stage reads it: in Unicode form NFKC, with
// ASCII digits and apostrophes, no control or invisible characters, and each
// run of white space reduced to one space or, if it held one, one line break.
func Sanitize(s string) string {
	if isPlain(s) {
		return s
	}
	return collapseSpace(normalize(strings.Map(visible, s)))
}

// isPlain reports whether s is printable ASCII and Devanagari with single inner
// spaces and in normal form, as most messages are.
func isPlain(s string) bool {
	previous, ascii := ' ', true
	for _, r := range s {
		if r > '~' && (isDevanagari(r) || r == '।' || r == '₹') {
			ascii = false
		} else if r < ' ' || r > '~' || r == ' ' && previous == ' ' {
			return false
		}
		previous = r
	}
	return previous != ' ' && (ascii || norm.NFKC.QuickSpanString(s) == len(s))
}

// visible maps a rune to its plain form, or to -1 if a reader cannot see it.
func visible(r rune) rune {
	switch {
	case r >= ' ' && r <= '~':
		return r
	case r >= '०' && r <= '९':
		return '0' + r - '०'
	case isDevanagari(r):
		return r
	case r == '‘' || r == '’' || r == 'ʼ':
		return '\''
	case r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029':
		return '\n'
	case unicode.IsSpace(r):
		return ' '
	case r == unicode.ReplacementChar,
		unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
		return -1
	}
	return r
}

// normalize applies NFKC, except to fractions and powers, where it would change
// a quantity: "1½" must not become "11⁄2", nor "10²" "102".
func normalize(s string) string {
	const quantities = "¼½¾⅓⅔⅛²³"
	var out []byte
	for {
		at := strings.IndexAny(s, quantities)
		if at < 0 {
			return string(norm.NFKC.AppendString(out, s))
		}
		rest := strings.TrimLeft(s[at:], quantities)
		out = append(norm.NFKC.AppendString(out, s[:at]), s[at:len(s)-len(rest)]...)
		s = rest
	}
}

func collapseSpace(s string) string {
	var lines []string
	for line := range strings.Lines(s) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return strings.Join(lines, "\n")
}
