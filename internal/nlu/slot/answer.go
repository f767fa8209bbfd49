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
	Noted           // "I see": heard, but no consent
	Yes
	Wait
	No
	DontKnow
	NeverMind
)

var (
	answers = [...]*class{
		NoAnswer: {},
		Noted:    mustClass("noted"), Yes: mustClass("yes"), Wait: mustClass("wait"),
		No: mustClass("no"), DontKnow: mustClass("dontKnow"), NeverMind: mustClass("neverMind"),
	}
	subject     = mustClass("subject")
	orderNumber = mustClass("orderNumber")
	contactCue  = mustClass("contactCue")
	abort       = mustClass("abort")
	okay        = mustClass("okay")
	sending     = mustClass("sending")
	urging      = mustClass("urging")
	noAlone     = mustClass("noAlone")
)

// ReadAnswer returns the answer that m opens with, and the rest of m, which is
// empty if it says nothing more. The words in ignore count as saying nothing:
// "yes, cancel it" is a plain yes to a question about cancelling.
func ReadAnswer(m text.Message, ignore []string) (answer Answer, rest text.Message) {
	restStart, afterYes := 0, 0
	for i := 0; i < len(m.Tokens); {
		found, length := answerAt(m, i)
		if answer == NoAnswer && noAlone.at(m, i) > 0 {
			found, length = No, 1
		}
		if answer == Yes && slices.Contains(ignore, m.At(i)) {
			length = 0
		}
		if length > 0 {
			if answer, restStart = max(answer, found), i+length; answer == Yes {
				afterYes = restStart
			}
		} else if length = idleAt(m, i, ignore); length == 0 {
			switch {
			case answer == NoAnswer:
				return NoAnswer, m
			case answer == No && afterYes > 0:
				// In "yes, I don't need it" the no is part of what follows.
				return Yes, m.Slice(afterYes, len(m.Tokens))
			}
			return answer, m.Slice(restStart, len(m.Tokens))
		}
		i += length
	}
	if answer == NoAnswer || answer == Yes && Asks(m) {
		return NoAnswer, m
	}
	return answer, text.Message{}
}

// BareAnswer returns the answer that m is, if it means nothing without a question
// before it. "Wrong order" and "order nahi mil raha" do.
func BareAnswer(m text.Message) Answer {
	answer, rest := ReadAnswer(m, nil)
	if answer == NoAnswer || len(rest.Tokens) > 0 || subject.in(m) && (answer != DontKnow || !orderNumber.in(m)) {
		return NoAnswer
	}
	return answer
}

// Aborts reports whether m is a lone word that ends a form, as "cancel" does
// unless it is among the form's own action words.
func Aborts(m text.Message, actionWords []string) bool {
	return len(m.Tokens) == 1 && abort.in(m) && !slices.Contains(actionWords, m.At(0))
}

// OnlyAcknowledges reports whether m is a mere "ok" or "thanks", which may be about
// what was just said and not about the question after it.
func OnlyAcknowledges(m text.Message) bool {
	return okay.in(m) && consistsOf(m, func(i int) int { return max(okay.at(m, i), answers[Noted].at(m, i), idleAt(m, i, nil)) })
}

// AsksToShip reports whether m asks for the order itself to be sent, and names
// none of the action words.
func AsksToShip(m text.Message, actionWords []string) bool {
	return sending.in(m) && subject.in(m) && !has(m.Tokens, "request") &&
		!slices.ContainsFunc(actionWords, func(word string) bool { return has(m.Tokens, word) })
}

// Urges reports whether m only presses a request: "as soon as possible".
func Urges(m text.Message, actionWords []string) bool {
	return consistsOf(m, func(i int) int { return max(idleAt(m, i, actionWords), urging.at(m, i)) })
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

// SaysLittle reports whether m, numbers and addresses aside, is no more than
// answers and fillers: "sorry, it's 1043".
func SaysLittle(m text.Message) bool {
	return consistsOf(m, func(i int) int { return littleAt(m, i) })
}

// OnlyAsks reports whether m adds no more than a question word to what SaysLittle
// allows: "where's 1042".
func OnlyAsks(m text.Message) bool {
	return consistsOf(m, func(i int) int { return max(littleAt(m, i), question.at(m, i)) })
}

func littleAt(m text.Message, i int) int {
	_, length := answerAt(m, i)
	return max(length, idleAt(m, i, nil), orderCue.at(m, i), contactCue.at(m, i), anotherOrder.at(m, i), forbidsBefore.at(m, i))
}

// consistsOf reports whether every word of m is in a phrase that lengthAt finds,
// or is part of a code or an e-mail address.
func consistsOf(m text.Message, lengthAt func(i int) int) bool {
	for i := 0; i < len(m.Tokens); {
		length := lengthAt(i)
		if length == 0 && m.Tokens[i].Kind == text.Word && !inCode(m, i) {
			return false
		}
		i += max(length, 1)
	}
	return true
}

// inCode reports whether token i is written together with a digit or an @.
func inCode(m text.Message, i int) bool {
	const reach = 12 // tokens, which keeps the time linear
	marks := func(j int) bool { return m.At(j) == "@" || countDigits(m.At(j)) > 0 }
	for j := i; j > i-reach && m.Joined(j) && m.At(j-1) != ","; j-- {
		if marks(j - 1) {
			return true
		}
	}
	for j := i + 1; j < i+reach && m.Joined(j) && m.At(j) != ","; j++ {
		if marks(j) {
			return true
		}
	}
	return false
}
