package language

import (
	"sahayak/internal/nlu/corpus"
	"sahayak/internal/nlu/text"
)

// vocabulary counts the words of one language in the shipped corpus.
type vocabulary struct {
	counts map[string]int
	total  int
}

func countWords(language Language) vocabulary {
	v := vocabulary{counts: map[string]int{}}
	var words []text.Token
	add := func(phrases []corpus.Phrase) {
		for _, phrase := range phrases {
			if phrase.Language != string(language) {
				continue
			}
			words = appendProse(words[:0], text.Analyze(phrase.Text))
			v.total += len(words)
			for _, word := range words {
				v.counts[word.Lower]++
			}
		}
	}
	add(corpus.OutOfScope())
	for _, phrases := range corpus.Intents() {
		add(phrases)
	}
	return v
}
