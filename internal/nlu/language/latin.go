package language

import (
	"math"
	"sync"

	"sahayak/internal/nlu/sparse"
	"sahayak/internal/nlu/text"
)

const (
	// priorOdds favours English, the language of a message that gives no hint.
	priorOdds = -1.0

	// novelty is how many words' worth of weight spelling has beside the counts.
	novelty = 2000

	// Hinglish borrows freely, so a rare English word is at least borrowing times
	// as likely there as in English. Words commoner than grammarShare, such as
	// "the", are borrowed less and less.
	borrowing    = 0.6
	grammarShare = 0.003

	// A word that only looks Hindi may be a name, so its log odds are capped. The
	// cap rises with the log of how often the corpus has the word.
	maxGuessedOdds = 2.5
	oddsPerUse     = 1.5
)

// latinModel gives the log odds that a word comes from a Hinglish rather than
// an English message.
type latinModel struct {
	english, hinglish wordModel
	known             sparse.Map[float64]
}

// wordModel gives the chance of a word in one language.
type wordModel struct {
	vocabulary
	letters letterModel
}

var latin = sync.OnceValue(func() *latinModel {
	m := &latinModel{}
	m.english.vocabulary, m.hinglish.vocabulary = countWords(English), countWords(Hinglish)
	m.english.letters.learn(m.english.vocabulary)
	m.hinglish.letters.learn(m.hinglish.vocabulary)
	for _, words := range []vocabulary{m.english.vocabulary, m.hinglish.vocabulary} {
		for word := range words.counts {
			m.known.Set(text.Hash(word), m.estimate(word))
		}
	}
	return m
})

func (m *latinModel) odds(word text.Token) float64 {
	switch word.Script {
	case text.Devanagari:
		return maxGuessedOdds
	case text.OtherScript:
		return 0
	}
	if odds, known := m.known.Get(word.Hash); known {
		return odds
	}
	return m.estimate(word.Lower)
}

func (m *latinModel) estimate(word string) float64 {
	english := m.english.likelihood(word)
	borrowed := borrowing / (1 + english/grammarShare)
	odds := math.Log(borrowed + (1-borrowed)*m.hinglish.likelihood(word)/english)
	return min(odds, maxGuessedOdds+oddsPerUse*math.Log(float64(max(1, m.hinglish.counts[word]))))
}

func (m *wordModel) likelihood(word string) float64 {
	return (float64(m.counts[word]) + novelty*m.letters.likelihood(word)) / (float64(m.total) + novelty)
}
