// Package language tells English, Hinglish and Hindi apart, and names what is
// none of them.
//
// The script decides first. Latin text is English or Hinglish by naive Bayes
// over its words, as counted in the shipped corpus; a model of letter triples
// stands in for the words that the corpus lacks. Devanagari is Hindi unless it
// is clearly Marathi. lingua-go makes that call and names other scripts, but it
// knows no romanised Hindi and is slow, so it sees only what the corpus cannot
// account for.
package language

import (
	"math"

	"sahayak/internal/nlu/text"
)

// Language is a language that replies are written in, or Other.
type Language string

// Hinglish is Hindi in Latin letters, with or without English words.
const (
	English  Language = "english"
	Hinglish Language = "hinglish"
	Hindi    Language = "hindi"
	Other    Language = "other"
)

// Result is the language of one message.
type Result struct {
	Language Language
	// Name repeats Language, except for Other: "tamil", or "unknown".
	Name string
	// Certain is false when the message is too short or too neutral to switch
	// the language of a conversation: "ok", "no thanks", "ORD-1".
	Certain bool
}

// certainOdds is the log odds from which Latin text can switch a conversation.
const certainOdds = 2.5

// Detect returns the language of message. One without words is English, and not certain.
func Detect(message text.Message) Result {
	var buffer [32]text.Token
	words := appendProse(buffer[:0], message)
	var counts [text.OtherScript + 1]int
	for _, word := range words {
		counts[word.Script]++
	}
	// Those who write another script borrow English words freely; the reverse
	// is rare. So a third of the words is enough.
	switch latin, devanagari, other := counts[text.Latin], counts[text.Devanagari], counts[text.OtherScript]; {
	case other > devanagari && 2*other >= latin:
		return Result{Language: Other, Name: nameOf(words), Certain: true}
	case devanagari == 0 || 2*devanagari < latin:
		return detectLatin(words)
	case isMarathi(words):
		return Result{Language: Other, Name: "marathi", Certain: true}
	}
	return Result{Language: Hindi, Name: string(Hindi), Certain: true}
}

func detectLatin(words []text.Token) Result {
	model := latin()
	odds, telling := priorOdds, 0
	for _, word := range words {
		odds += model.odds(word)
		if !isNeutral(word.Lower) {
			telling++
		}
	}
	language := English
	if odds > 0 {
		language = Hinglish
	}
	return Result{Language: language, Name: string(language), Certain: telling >= 2 && math.Abs(odds-priorOdds) >= certainOdds}
}

// isNeutral reports whether word is said in passing in every language.
func isNeutral(word string) bool {
	switch word {
	case "ok", "okay", "k", "yes", "yeah", "yep", "no", "nope", "sure", "fine", "done", "good", "great", "cool",
		"thanks", "thank", "you", "u", "so", "very", "much", "please", "pls", "plz", "sorry",
		"hi", "hello", "hey", "bye", "sir", "madam", "ji", "it's", "its", "order", "ord", "id", "number":
		return true
	}
	return false
}

// appendProse appends the words of message, leaving out the parts of
// references, e-mail addresses and links.
func appendProse(dst []text.Token, message text.Message) []text.Token {
	runStart, isCode := len(dst), false
	for i, token := range message.Tokens {
		if !message.Joined(i) {
			runStart, isCode = len(dst), false
		}
		switch {
		case token.Kind == text.Word && (!isCode || token.Script != text.Latin):
			dst = append(dst, token)
		case token.Lower == "," || token.Lower == "?":
			runStart, isCode = len(dst), false
		case token.Kind == text.Number, token.Kind == text.Mixed, token.Lower == "@",
			token.Lower == "/" && message.At(i-1) == ":":
			for len(dst) > runStart && dst[len(dst)-1].Script == text.Latin {
				dst = dst[:len(dst)-1]
			}
			isCode = true
		}
	}
	return dst
}
