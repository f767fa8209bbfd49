package slot

import (
	"slices"

	"sahayak/internal/nlu/text"
)

// Answer is a short reply to a question.
type Answer uint8

// When a reply holds several, the one latest in this list counts: "ok, never
// mind" is no yes.
const (
	NoAnswer Answer = iota
	Yes
	No
	DontKnow
	NeverMind
)

var (
	answers  = [...]class{Yes: mustClass("yes"), No: mustClass("no"), DontKnow: mustClass("dontKnow"), NeverMind: mustClass("neverMind")}
	noAlone  = mustClass("noAlone")
	ordinals = []class{mustClass("first"), mustClass("second"), mustClass("third"), mustClass("fourth")}
)

// ReadAnswer returns the answer that m opens with, and the rest of m, which is
// empty if it says nothing more. The words in ignore count as saying nothing:
// "yes, cancel it" is a plain yes to a question about cancelling.
func ReadAnswer(m text.Message, ignore []string) (answer Answer, rest text.Message) {
	restStart := 0
	for i := 0; i < len(m.Tokens); {
		found, length := answerAt(m, i)
		if answer == NoAnswer && noAlone.at(m, i) > 0 {
			found, length = No, 1
		}
		if length > 0 {
			answer, restStart = max(answer, found), i+length
		} else if length = idleAt(m, i, ignore); length == 0 {
			return answer, m.Slice(restStart, len(m.Tokens))
		}
		i += length
	}
	if answer == NoAnswer || answer == Yes && m.At(len(m.Tokens)-1) == "?" {
		return NoAnswer, m
	}
	return answer, text.Message{}
}

func answerAt(m text.Message, i int) (answer Answer, length int) {
	for candidate, phrases := range answers {
		if n := phrases.at(m, i); n > length {
			answer, length = Answer(candidate), n
		}
	}
	return answer, length
}

// idleAt returns how many tokens from i on add nothing to a reply.
func idleAt(m text.Message, i int, ignore []string) int {
	if m.Tokens[i].Kind == text.Symbol || noAlone.at(m, i) > 0 || slices.Contains(ignore, m.At(i)) {
		return 1
	}
	return filler.at(m, i)
}

// Pick returns the index that a reply such as "2" or "pehla wala" chooses.
func Pick(m text.Message) (index int, picked bool) {
	for i := 0; i < len(m.Tokens); {
		if at := slices.IndexFunc(ordinals, func(c class) bool { return c.at(m, i) > 0 }); at >= 0 && !picked {
			index, picked = at, true
			i++
			continue
		}
		length := max(idleAt(m, i, nil), answers[Yes].at(m, i))
		if length == 0 {
			return 0, false
		}
		i += length
	}
	return index, picked
}

// SaysLittle reports whether m, numbers and addresses aside, is no more than
// answers and fillers: "sorry, it's 1043".
func SaysLittle(m text.Message) bool {
	for i := 0; i < len(m.Tokens); {
		_, length := answerAt(m, i)
		length = max(length, idleAt(m, i, nil), orderCue.at(m, i), anotherOrder.at(m, i), forbidsBefore.at(m, i))
		if length == 0 && m.Tokens[i].Kind == text.Word && (!m.Joined(i+1) || i+2 >= len(m.Tokens)) && !m.Joined(i) {
			return false
		}
		i += max(length, 1)
	}
	return true
}
