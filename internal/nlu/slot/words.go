// Package slot reads the small, closed things in a message: order numbers, yes
// and no, picks from a list, and negated requests. The words are in words.txt.
package slot

import (
	_ "embed"
	"slices"
	"strings"

	"sahayak/internal/nlu/sparse"
	"sahayak/internal/nlu/text"
)

//go:embed words.txt
var wordsFile string

// class is a set of phrases, each split into tokens and filed under its first.
type class struct{ byFirst sparse.Map[[][]string] }

var classes = parseClasses(wordsFile)

func parseClasses(file string) map[string]*class {
	parsed := map[string]*class{}
	for line := range strings.Lines(file) {
		name, phrases, found := strings.Cut(strings.TrimSpace(line), ": ")
		if !found || strings.HasPrefix(name, "#") {
			continue
		}
		if parsed[name] == nil {
			parsed[name] = &class{}
		}
		for phrase := range strings.SplitSeq(phrases, ", ") {
			parsed[name].add(phrase)
		}
	}
	return parsed
}

func (c *class) add(phrase string) {
	var words []string
	for _, token := range text.Analyze(phrase).Tokens {
		words = append(words, token.Lower)
	}
	if len(words) > 0 {
		first := text.Hash(words[0])
		others, _ := c.byFirst.Get(first)
		c.byFirst.Set(first, append(others, words))
	}
}

func mustClass(name string) *class {
	if classes[name] == nil {
		panic("words.txt has no class " + name)
	}
	return classes[name]
}

// at returns the length of the longest phrase that starts at token i, or 0.
func (c *class) at(m text.Message, i int) int {
	if i < 0 || i >= len(m.Tokens) {
		return 0
	}
	longest := 0
	phrases, _ := c.byFirst.Get(m.Tokens[i].Hash)
	for _, phrase := range phrases {
		end := i + len(phrase)
		if len(phrase) > longest && end <= len(m.Tokens) &&
			slices.EqualFunc(phrase, m.Tokens[i:end], func(word string, t text.Token) bool { return word == t.Lower }) {
			longest = len(phrase)
		}
	}
	return longest
}

// before returns the length of the longest phrase that ends just before token i, or 0.
func (c *class) before(m text.Message, i int) int {
	const longestPhrase = 4
	for length := min(longestPhrase, i); length > 0; length-- {
		if c.at(m, i-length) == length {
			return length
		}
	}
	return 0
}

func (c *class) in(m text.Message) bool {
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
	habitual     = mustClass("habitual")
	question     = mustClass("question")
	checking     = mustClass("checking")
	thanks       = mustClass("thanks")
	filler       = mustClass("filler")
)

// MeansAnotherOrder reports whether the customer turns from the order at hand.
func MeansAnotherOrder(m text.Message) bool { return anotherOrder.in(m) }

// AsksWhen reports whether the message asks about a time of arrival.
func AsksWhen(m text.Message) bool { return when.in(m) }

// Habitual reports whether the message asks what happens as a rule.
func Habitual(m text.Message) bool { return habitual.in(m) }

// Asks reports whether the message is a question, with or without its mark.
func Asks(m text.Message) bool { return question.in(m) || when.in(m) }

// AsksToCheck reports whether the message asks for a look at something.
func AsksToCheck(m text.Message) bool { return checking.in(m) }

// Thanks reports whether the message holds a word of thanks.
func Thanks(m text.Message) bool { return thanks.in(m) }

// NamesOrder reports whether the message has a word for an order or its number.
func NamesOrder(m text.Message) bool { return subject.in(m) }
