package language

import (
	"math"
	"sync"

	"sahayak/internal/nlu/text"
)

var (
	// priorOdds favours English, the language of a message that gives no hint.
	priorOdds = -1.0
	// A word's log odds are capped, so that one name or borrowed word cannot
	// outweigh a sentence.
	maxKnownOdds   = 6.0
	maxGuessedOdds = 2.5
	// novelty is how many words' worth of weight spelling has beside the counts.
	novelty   = 3000.0
	nameShare = 0.5
)

// latinModel gives the log odds that a word comes from a Hinglish rather than
// an English message.
type latinModel struct {
	known             map[string]float64
	english, hinglish letterModel
}

var latin = sync.OnceValue(buildLatin)

func buildLatin() *latinModel {
	english, hinglish := countWords(English), countWords(Hinglish)
	m := &latinModel{known: make(map[string]float64, len(english.counts)+len(hinglish.counts))}
	m.english.learn(english)
	m.hinglish.learn(hinglish)
	for _, words := range []vocabulary{english, hinglish} {
		for word := range words.counts {
			ratio := hinglish.likelihood(word, &m.hinglish) / english.likelihood(word, &m.english)
			m.known[word] = clamp(math.Log(ratio), maxKnownOdds)
		}
	}
	return m
}

func (m *latinModel) odds(word text.Token, capitalized bool) float64 {
	switch word.Script {
	case text.Devanagari:
		return maxKnownOdds
	case text.OtherScript:
		return 0
	}
	if odds, known := m.known[word.Lower]; known {
		return odds
	}
	odds := clamp(math.Log(m.hinglish.likelihood(word.Lower)/m.english.likelihood(word.Lower)), maxGuessedOdds)
	if capitalized { // probably a name
		return odds * nameShare
	}
	return odds
}

func clamp(odds, limit float64) float64 { return max(-limit, min(odds, limit)) }

// likelihood is the chance that a word of this language is word.
func (v vocabulary) likelihood(word string, letters *letterModel) float64 {
	return (float64(v.counts[word]) + novelty*letters.likelihood(word)) / (float64(v.total) + novelty)
}
