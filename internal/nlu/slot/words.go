// Package slot reads the small, closed things in a message: order numbers, yes
// and no, picks from a list, and negated requests. The words are in words.txt.
package slot

import (
	_ "embed"
	"slices"
	"strings"

	"sahayak/internal/nlu/text"
)

//go:embed words.txt
var wordsFile string

// class is a set of phrases, each split into tokens and filed under its first.
type class map[string][][]string

var classes = parseClasses(wordsFile)

func parseClasses(file string) map[string]class {
	parsed := map[string]class{}
	for line := range strings.Lines(file) {
		name, phrases, found := strings.Cut(strings.TrimSpace(line), ": ")
		if !found || strings.HasPrefix(name, "#") {
			continue
		}
		if parsed[name] == nil {
			parsed[name] = class{}
		}
		for phrase := range strings.SplitSeq(phrases, ", ") {
			var words []string
			for _, token := range text.Analyze(phrase).Tokens {
				words = append(words, token.Lower)
			}
			parsed[name][words[0]] = append(parsed[name][words[0]], words)
		}
	}
	return parsed
}

func mustClass(name string) class {
	if classes[name] == nil {
		panic("words.txt has no class " + name)
	}
	return classes[name]
}

// at returns the length of the longest phrase that starts at token i, or 0.
func (c class) at(m text.Message, i int) int {
	longest := 0
	for _, phrase := range c[m.At(i)] {
		end := i + len(phrase)
		if len(phrase) > longest && end <= len(m.Tokens) &&
			slices.EqualFunc(phrase, m.Tokens[i:end], func(word string, t text.Token) bool { return word == t.Lower }) {
			longest = len(phrase)
		}
	}
	return longest
}

// before returns the length of the longest phrase that ends just before token i, or 0.
func (c class) before(m text.Message, i int) int {
	const longestPhrase = 4
	for length := min(longestPhrase, i); length > 0; length-- {
		if c.at(m, i-length) == length {
			return length
		}
	}
	return 0
}

func (c class) in(m text.Message) bool {
	for i := range m.Tokens {
		if c.at(m, i) > 0 {
			return true
		}
	}
	return false
}

var (
	anotherOrder = mustClass("anotherOrder")
	when         = mustClass("when")
	joiner       = mustClass("joiner")
	filler       = mustClass("filler")
)

// MeansAnotherOrder reports whether the customer turns from the order at hand.
func MeansAnotherOrder(m text.Message) bool { return anotherOrder.in(m) }

// AsksWhen reports whether the message asks about a time of arrival.
func AsksWhen(m text.Message) bool { return when.in(m) }

// Halves returns the ways, at most three, to read m as two sentences or clauses.
func Halves(m text.Message) [][2]text.Message {
	const minTokens, maxWays = 2, 3
	var ways [][2]text.Message
	for i := minTokens; i < len(m.Tokens)-minTokens && len(ways) < maxWays; i++ {
		end := i
		for n := joiner.at(m, end); n > 0; n = joiner.at(m, end) {
			end += n
		}
		if end > i && len(m.Tokens)-end >= minTokens {
			ways = append(ways, [2]text.Message{m.Slice(0, i), m.Slice(end, len(m.Tokens))})
			i = end
		}
	}
	return ways
}
