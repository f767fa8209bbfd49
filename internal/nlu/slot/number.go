package slot

import (
	"strings"

	"sahayak/internal/nlu/text"
)

const maxNumberLength = 40

var (
	orderCue       = mustClass("orderCue")
	notOrderBefore = mustClass("notOrderBefore")
	notOrderAfter  = mustClass("notOrderAfter")
)

// Certainty is how plainly a number is an order's.
type Certainty uint8

// A Short or Bare number is an order's only if an order number is expected.
const (
	Short  Certainty = iota + 1 // "42"
	Bare                        // "1042"
	Marked                      // "#1042", "ORD-1042", "order no. 1042", "403-1234567"
)

// OrderNumber is something in a message that may be an order number.
type OrderNumber struct {
	Text       string
	Start, End int // byte offsets into the message
	Certainty  Certainty
	// Also means that it is listed after another: "1042 and 1043".
	Also bool
}

// OrderNumbers returns the possible order numbers in m, in order. It leaves out
// amounts, dates and the like, and a number that is being corrected ("not 1042").
func OrderNumbers(m text.Message) []OrderNumber {
	var numbers, standing []OrderNumber
	previousEnd := -2
	for from := 0; from < len(m.Tokens); {
		to, digits := chunk(m, from)
		if digits > 0 {
			if certainty := judge(m, from, to, digits); certainty > 0 {
				start, end := m.Tokens[from].Start, m.Tokens[to-1].End
				also := previousEnd == from-1 && (joiner.at(m, previousEnd) > 0 || m.At(previousEnd) == ",")
				number := OrderNumber{m.Text[start:end], start, end, certainty, also}
				if numbers = append(numbers, number); !denied(m, from, to) {
					standing = append(standing, number)
				}
				previousEnd = to
			}
		}
		from = to
	}
	// By itself, "1042 nahi aaya" corrects nothing.
	if len(standing) > 0 {
		return standing
	}
	return numbers
}

// chunk returns the end of the run of tokens, such as #ORD-1042, that starts at
// from, and how many digits it has.
func chunk(m text.Message, from int) (to, digits int) {
	to = from
	if m.At(to) == "#" && to+1 < len(m.Tokens) {
		to++
	}
	for m.Tokens[to].Kind != text.Symbol {
		if m.Tokens[to].Kind != text.Word {
			digits += countDigits(m.At(to))
		}
		linked := m.Joined(to+1) && m.Joined(to+2) && m.Tokens[to+2].Kind != text.Symbol &&
			(isSign(m, to+1, "-/_") || digits > 0 && isSign(m, to+1, ".,:") && isGroup(m, to+2))
		// "order-1042" is a cue and a number.
		if !linked || m.At(to) == "order" || m.At(to) == "no" || m.At(to) == "id" {
			break
		}
		to += 2
	}
	return to + 1, digits
}

// isSign reports whether token i is one of the given ASCII signs.
func isSign(m text.Message, i int, signs string) bool {
	return len(m.At(i)) == 1 && strings.Contains(signs, m.At(i))
}

// isGroup reports whether token i continues an amount or a time: 2,499 or 10:30.
func isGroup(m text.Message, i int) bool {
	return m.Tokens[i].Kind == text.Number && len(m.At(i)) <= 3
}

func judge(m text.Message, from, to, digits int) Certainty {
	written := m.Text[m.Tokens[from].Start:m.Tokens[to-1].End]
	cueEnd := from
	for cueEnd > 0 && (isSign(m, cueEnd-1, ".:-#") || m.At(cueEnd-1) == "is") {
		cueEnd--
	}
	cued := orderCue.before(m, cueEnd) > 0 && (m.At(cueEnd-1) != "no" || orderCue.before(m, cueEnd-1) > 0)
	lettered := m.Tokens[from].Script == text.Latin && (written[0] < '0' || written[0] > '9')
	switch {
	case len(written) > maxNumberLength || strings.ContainsAny(written, ".,:") || isDate(m, from, to):
		return 0
	case notOrderBefore.before(m, cueEnd) > 0 || lettered && notOrderBefore.at(m, from) > 0:
		return 0
	case written[0] == '#':
		return Marked
	case notOrderAfter.at(m, to) > 0 || hasUnit(m.At(to-1)):
		return 0
	case digits >= 3 && (cued || lettered), digits >= 8 && to-from > 1:
		return Marked
	case digits >= 4:
		return Bare
	}
	return Short
}

// hasUnit reports whether a token is a number with a unit: "500ml", "rs499".
func hasUnit(token string) bool {
	unit := strings.Trim(token, "0123456789")
	_, known := notOrderAfter.byFirst.Get(text.Hash(unit))
	return unit != token && (known || unit == "st" || unit == "nd" || unit == "rd" || unit == "th")
}

func isDate(m text.Message, from, to int) bool {
	short := 0
	for _, token := range m.Tokens[from:to] {
		if token.Kind == text.Number && len(token.Lower) <= 2 {
			short++
		} else if token.Kind != text.Symbol && len(token.Lower) > 4 {
			return false
		}
	}
	return short >= 2
}

// Phone finds a run of 9 to 15 digits, with the punctuation of a phone number.
// It is for replies to a question that asked for one, where any country's will do.
func Phone(m text.Message) (start, end int, found bool) {
	for from := 0; from < len(m.Tokens); from++ {
		digits, last := 0, from
		for i := from; i < len(m.Tokens) && (m.Tokens[i].Kind == text.Number || isSign(m, i, "+-().")); i++ {
			if m.Tokens[i].Kind == text.Number {
				digits, last = digits+len(m.At(i)), i
			}
		}
		if digits >= 9 && digits <= 15 && m.At(from-1) != "#" && m.At(from-1) != "order" {
			return m.Tokens[from].Start, m.Tokens[last].End, true
		}
		from = last
	}
	return 0, 0, false
}

func countDigits(s string) int {
	count := 0
	for i := range len(s) {
		if s[i] >= '0' && s[i] <= '9' {
			count++
		}
	}
	return count
}
