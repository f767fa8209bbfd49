package pii

import (
	"slices"
	"strings"

	"sahayak/internal/nlu/text"
)

// The longest secret is a card of 19 digits, which may be typed one by one.
const maxDigits = 19

// number is a run of digit groups, such as "+91 (22) 2345-6789". It is a plain
// value so that trying each prefix of a run allocates nothing.
type number struct {
	first, last int // tokens, both inclusive
	digits      [maxDigits]byte
	groups      [maxDigits]uint8
	n, count    int  // how many digits and groups
	plus        bool // starts with +
	bracket     bool // has an area code in brackets
	dotted      bool
	spaced      bool
}

// push appends a group, and reports whether there was room for it.
func (n *number) push(group string) bool {
	if n.n+len(group) > maxDigits {
		return false
	}
	n.n += copy(n.digits[n.n:], group)
	n.groups[n.count] = uint8(len(group))
	n.count++
	return true
}

// grouped reports whether the groups have exactly these lengths.
func (n *number) grouped(lengths ...uint8) bool {
	return slices.Equal(n.groups[:n.count], lengths)
}

func (n *number) hasPrefix(prefix string) bool {
	return n.n >= len(prefix) && string(n.digits[:len(prefix)]) == prefix
}

// number examines the digits that start at token i and returns the last token
// dealt with. Spaces may part two numbers or the groups of one, so each way to
// end the run is tried, and the longest of the surest readings wins.
func (f *finder) number(i int) int {
	if last, ok := f.cardDetail(i); ok {
		return last
	}
	if f.isSpacedPAN(i) {
		f.add(PAN, i-1, i+1)
		return i + 1
	}
	skip := i
	for f.links(skip+1, "-.") && f.is(skip+2, text.Number) {
		skip += 2
	}
	if f.continuesCode(i) {
		return skip
	}
	run := number{first: i, bracket: f.At(i-1) == "(" && f.At(i+1) == ")"}
	if run.bracket {
		run.first--
	}
	if sign := run.first - 1; f.At(sign) == "+" && (!f.Joined(sign) || !f.is(sign-1, text.Number)) {
		run.plus = true
		run.first--
		if f.At(run.first-1) == "(" && f.At(i+1) == ")" {
			run.first--
		}
	}
	var best reading
	for at := i; at >= 0; {
		group, _ := splitDigits(f.At(at))
		if !run.push(group) {
			break
		}
		run.last = at
		next := f.nextGroup(&run)
		spelledOut := len(group) == 1 && len(f.At(next)) == 1 // such a number takes every digit
		if run.n >= 3 && !spelledOut && f.canEnd(at) {
			if r := f.read(&run); r.kind != "" && r.certainty >= best.certainty {
				best, best.last = r, at
			}
		}
		run.spaced = run.spaced || next >= 0 && !f.Joined(next)
		at = next
	}
	if best.kind == "" {
		return skip
	}
	end := f.Tokens[best.last].End
	if _, rest := splitDigits(f.At(best.last)); rest != "" && !isExtension(rest) {
		end = f.Tokens[best.last].Start + len(f.At(best.last)) - len(rest)
	}
	f.addBytes(best.kind, f.Tokens[run.first].Start, end)
	return best.last
}

// nextGroup returns the token that continues the run, or -1.
func (f *finder) nextGroup(run *number) int {
	if !f.is(run.last, text.Number) {
		return -1
	}
	next := run.last + 1
	for next < run.last+3 && (f.isOneOf(next, "-()") || f.links(next, ".") || f.At(next) == "–") {
		next++
	}
	group, rest := splitDigits(f.At(next))
	switch {
	case group == "", rest != "" && !isSuffix(rest):
		return -1
	case f.startsLine(next) && (len(group) != 4 || len(f.At(run.last)) != 4):
		return -1
	case f.At(next-1) == "(" && f.At(next+1) != ")":
		return -1
	}
	run.dotted = run.dotted || f.At(next-1) == "."
	return next
}

// canEnd reports whether a number may stop at token i, and not in the middle
// of a code, an amount, a date or a time.
func (f *finder) canEnd(i int) bool {
	next := f.At(i + 2)
	switch {
	case f.links(i+1, "-_"):
		return f.is(i+2, text.Word) || len(f.At(i)) == 10 && len(next) == 10
	case f.links(i+1, ".:/,") && f.is(i+2, text.Number):
		return len(next) > 4 || len(f.At(i)) > 3 && f.At(i+1) == ","
	}
	return true
}

// continuesCode reports whether the digits at i are the tail of an id, an amount
// or a date, as in "ORD-12345" and "1,275", but not in "mob-9876543210".
func (f *finder) continuesCode(i int) bool {
	if !f.links(i-1, "-_/,:") || !f.isText(i-2) {
		return false
	}
	before := f.Tokens[i-2]
	switch {
	case before.Kind == text.Number:
		return len(f.At(i)) < 5 && len(before.Lower) < 4
	case !f.isOneOf(i-1, "-_"):
		return false
	case before.Kind == text.Mixed:
		return true
	}
	// A word in lower case before a whole mobile number is a name: "ravi-9876543210".
	typed := f.Text[before.Start:before.End]
	return f.roleOf(i-2) == "" && (typed == strings.ToUpper(typed) || len(f.At(i)) != 10)
}

// cardDetail masks the expiry date of a card, and a CVV typed right after it.
func (f *finder) cardDetail(i int) (last int, ok bool) {
	month, year := f.At(i), f.At(i+2)
	afterCard := f.hasCard && f.spans[len(f.spans)-1].Kind == Card && f.Tokens[i].Start-f.spans[len(f.spans)-1].End <= 3
	isExpiry := f.links(i+1, "/-") && f.is(i+2, text.Number) && !f.links(i+3, "/-") && !f.links(i-1, "/-") &&
		(len(month) == 1 || len(month) == 2 && month <= "12") && (len(year) == 2 || len(year) == 4)
	switch {
	case isExpiry && (afterCard || f.mentions(roleExpiry, i) && (f.hasCard || f.mentions(roleCard, i) || f.mentions(roleCVV, i))):
		f.add(Card, i, i+2)
		return i + 2, true
	case afterCard && len(month) == 3 && f.canEnd(i) && !f.isAmount(i, i):
		f.add(CVV, i, i)
		return i, true
	}
	return i, false
}

// splitDigits cuts s after its leading digits.
func splitDigits(s string) (digits, rest string) {
	n := 0
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return s[:n], s[n:]
}

// isSuffix reports whether s, typed straight after digits, leaves them a number.
func isSuffix(s string) bool { return isExtension(s) || words[s].alone == roleFiller }

// isExtension reports whether s is a phone extension such as "x204".
func isExtension(s string) bool {
	digits, rest := splitDigits(strings.TrimLeft(s, "ext"))
	return digits != "" && rest == "" && (s[0] == 'x' || strings.HasPrefix(s, "ext"))
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
