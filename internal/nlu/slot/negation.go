package slot

import (
	"slices"
	"strings"

	"sahayak/internal/nlu/text"
)

var (
	forbidsBefore = mustClass("forbidsBefore")
	forbidsAfter  = mustClass("forbidsAfter")
	wanting       = mustClass("wanting")
	afterNo       = mustClass("afterNo")
	notAWish      = mustClass("notAWish")
	doing         = mustClass("doing")
	condition     = mustClass("condition")
	denial        = mustClass("denial")
	mistake       = mustClass("mistake")
	turn          = mustClass("turn")
)

// MayForbid is a quick test that is true whenever Forbids can be.
func MayForbid(m text.Message) bool {
	return forbidsBefore.in(m) || forbidsAfter.in(m) || has(m.Tokens, "no")
}

func has(tokens []text.Token, word string) bool {
	return slices.ContainsFunc(tokens, func(t text.Token) bool { return t.Lower == word })
}

// Forbids reports whether the customer says that they do not want what one of
// the words names: "don't cancel", "refund nahi chahiye". A report that it has
// not happened ("refund nahi aaya") is no such wish. The two messages are what
// the customer says before and after it.
func Forbids(m text.Message, words []string) (before, after text.Message, forbids bool) {
	for i := range m.Tokens {
		length := actionAt(m, i, words)
		if length == 0 {
			continue
		}
		if start, end, ok := negated(m, i, i+length); ok {
			return m.Slice(0, start), m.Slice(pastObject(m, end, words), len(m.Tokens)), true
		}
	}
	return text.Message{}, text.Message{}, false
}

// actionAt returns the length of the action word, or pair of words, at token i.
func actionAt(m text.Message, i int, words []string) int {
	for _, word := range words {
		if rest, ok := strings.CutPrefix(word, m.At(i)); ok && rest == "" {
			return 1
		} else if ok && rest[0] == ' ' && rest[1:] == m.At(i+1) {
			return 2
		}
	}
	return 0
}

// negated returns the tokens that forbid the action from i up to past, the action included.
func negated(m text.Message, i, past int) (start, end int, ok bool) {
	start = i
	for wanting.before(m, start) > 0 {
		start--
	}
	if n := forbidsBefore.before(m, start); n > 0 && notAWish.before(m, start-n) == 0 && !reports(m, start-n, start) && !commands(m, i) {
		return start - n, past, true
	}
	if m.At(i-1) == "no" && afterNo.at(m, past) > 0 {
		return i - 1, past, true
	}
	end = past
	for forbidsAfter.at(m, end) == 0 && end < past+2 && filler.at(m, end) == 1 {
		end++
	}
	if n := forbidsAfter.at(m, end); n > 0 {
		return i, end + n, true
	}
	// "mat cancel karo", but not "yoga mat return karna hai"
	if forbidsAfter.before(m, i) == 1 && doing.at(m, i+1) > 0 && i+2 == len(m.Tokens) {
		return i - 1, i + 1, true
	}
	return 0, 0, false
}

// reports is true if the negation from up to to tells what has not happened:
// "I don't get my refund", "order not cancelled", "why order not cancel".
func reports(m text.Message, from, to int) bool {
	const reach = 4
	if m.At(to) == "get" {
		return m.At(to+1) != "it" && m.At(to+1) != "this"
	}
	return (m.At(from) == "not" || m.At(from) == "never") &&
		(strings.HasSuffix(m.At(to), "ed") && m.At(to) != "need" || has(m.Tokens[max(0, from-reach):from], "why"))
}

// commands is true if the action at i opens a clause that no comma sets off:
// "I don't want this order cancel it".
func commands(m text.Message, i int) bool {
	return (m.At(i-1) == "order" || m.At(i-1) == "it") && !strings.HasSuffix(m.At(i), "ed") && filler.at(m, i+1) > 0
}

// pastObject skips the tail of the negated clause: "my order", "karna".
func pastObject(m text.Message, i int, words []string) int {
	for ; i < len(m.Tokens); i++ {
		if m.At(i) == "," || m.At(i) == "." || turn.at(m, i) > 0 {
			return i + 1
		}
		if m.At(i) == "i" || m.Tokens[i].Kind == text.Word && idleAt(m, i, words)+doing.at(m, i)+orderCue.at(m, i) == 0 {
			break
		}
	}
	return i
}

// denied reports whether tokens from up to to are being corrected: "not 1042",
// "1042 nahi".
func denied(m text.Message, from, to int) bool { return m.At(from-1) == "not" || denial.at(m, to) > 0 }

// Corrects reports whether the message says that something was a mistake.
func Corrects(m text.Message) bool { return mistake.in(m) }

// Hedges reports whether the message holds a "but", an "if" or a "no", or is a question.
func Hedges(m text.Message) bool {
	return turn.in(m) || condition.in(m) || answers[No].in(m) || forbidsBefore.in(m) || Asks(m)
}
