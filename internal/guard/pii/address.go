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
	case host == roleProvider, dotted && (tight || f.At(to+2) == "dot" || f.At(to) == "@" && f.At(last) == "com"):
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
	if next := f.At(to + 2); next == "dot" || next == "." && f.Joined(to+3) {
		f.address(from, to)
	}
}

// domain returns the last token of the host name that starts at i, and whether
// it has a top-level domain.
func (f *finder) domain(i int) (last int, dotted bool) {
	last = i
	for at := i; (f.links(at+1, ".-") || f.At(at+1) == "dot") && f.isText(at+2); at += 2 {
		if f.At(at+1) != "-" && f.is(at+2, text.Word) && len(f.At(at+2)) > 1 {
			last, dotted = at+2, true
		}
		if f.At(at+2) == "at" {
			break
		}
	}
	return last, dotted
}
