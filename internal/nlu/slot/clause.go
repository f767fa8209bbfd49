package slot

import "sahayak/internal/nlu/text"

var (
	joiner   = mustClass("joiner")
	addition = mustClass("addition")
	pause    = mustClass("pause")
)

// Adds reports whether the message adds to a request, where it might replace it.
func Adds(m text.Message) bool { return addition.in(m) }

// Halves returns the ways, at most three, to read m as two sentences or clauses.
// A mere comma or full stop divides only two that each stand by themselves.
func Halves(m text.Message) [][2]text.Message {
	const minTokens, maxWays, maxPauses = 2, 3, 4
	var ways [][2]text.Message
	pauses := 0
	for i := minTokens; i < len(m.Tokens)-minTokens && len(ways) < maxWays; i++ {
		end, joined := i, false
		for n := breakAt(m, end); n > 0; n = breakAt(m, end) {
			joined, end = joined || joiner.at(m, end) > 0, end+n
		}
		if end == i {
			continue
		}
		if !joined {
			pauses++
		}
		if len(m.Tokens)-end >= minTokens && (joined || pauses <= maxPauses) {
			first, second := m.Slice(0, i), m.Slice(end, len(m.Tokens))
			if joined || stands(first) && stands(second) {
				ways = append(ways, [2]text.Message{first, second})
			}
		}
		i = end
	}
	return ways
}

func breakAt(m text.Message, i int) int {
	if m.Joined(i + 1) {
		return joiner.at(m, i) // the dot of "4.5" is no pause
	}
	return max(joiner.at(m, i), pause.at(m, i))
}

// stands reports whether a clause asks something, or says something of an order.
func stands(m text.Message) bool {
	return (Asks(m) || asksUs.in(m) || namesNumber(m)) && !SaysLittle(m)
}

func namesNumber(m text.Message) bool {
	for _, number := range OrderNumbers(m) {
		if number.Certainty >= Bare {
			return true
		}
	}
	return false
}
