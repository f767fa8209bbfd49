package pii

import (
	"strings"

	"sahayak/internal/nlu/text"
)

// address masks the e-mail address or UPI id whose "@" is the tokens from to to.
func (f *finder) address(from, to int) {
	if !f.isText(to+1) || !f.isText(from-1) && (!f.links(from-1, "._-") || !f.isText(from-2)) {
		return
	}
	first := from - 1
	for f.Joined(first) && (f.isText(first-1) || f.isOneOf(first-1, "._-+%")) {
		first--
	}
	last, dotted := f.domain(to + 1)
	host := words[f.At(to+1)].alone
	tight := f.Joined(from) && f.Joined(to+1)
	switch {
	case host == roleProvider, dotted && (tight || f.afterDot(to+2) > 0 || f.At(to) == "@" && f.At(last) == "com"):
		f.add(Email, first, last)
	case host == roleHandle && f.At(to) == "@":
		f.add(UPI, first, to+1)
	case tight && f.is(to+1, text.Word):
		// "delivery@home" is prose; a bank's name, a digit or a cue makes it an id.
		name := f.Text[f.Tokens[first].Start:f.Tokens[from].Start]
		if host == roleAccount || host == roleUPI || strings.ContainsAny(name, "0123456789._") && len(name) > 4 || f.mentions(roleUPI, from) {
			f.add(UPI, first, to+1)
		}
	}
}

// spelledAddress masks "asha at gmail dot com", where token i is the "at".
func (f *finder) spelledAddress(i int) {
	from, to := i, i
	if f.isOneOf(i-1, "([") && f.isOneOf(i+1, ")]") {
		from, to = i-1, i+1
	} else if f.At(i+1) == "the" && f.At(i+2) == "rate" {
		to = i + 2
	}
	if f.afterDot(to+2) > 0 || f.At(to+2) == "." && f.Joined(to+3) {
		f.address(from, to)
	}
}

// domain returns the last token of the host name that starts at i, and whether
// it has a top-level domain.
func (f *finder) domain(i int) (last int, dotted bool) {
	last = i
	for at := i; f.At(at) != "at"; {
		next := f.afterDot(at + 1)
		if f.links(at+1, ".-") {
			next = at + 2
		}
		if !f.isText(next) {
			break
		}
		if f.At(at+1) != "-" && f.is(next, text.Word) && len(f.At(next)) > 1 {
			last, dotted = next, true
		}
		at = next
	}
	return last, dotted
}

// afterDot returns the token after the "dot" or "[dot]" that starts at i, or -1.
func (f *finder) afterDot(i int) int {
	switch {
	case f.At(i) == "dot":
		return i + 1
	case f.isOneOf(i, "([") && f.At(i+1) == "dot" && f.isOneOf(i+2, ")]"):
		return i + 3
	}
	return -1
}
