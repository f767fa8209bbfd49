package faq

import (
	"slices"

	"sahayak/internal/nlu/lexicon"
	"sahayak/internal/nlu/text"
)

// A question is asked long before these limits, which bound the work.
const (
	maxWords     = 64
	maxWordBytes = 90
)

func appendWords(dst []string, tokens []text.Token) []string {
	for _, token := range tokens {
		if token.Kind != text.Symbol && len(token.Lower) <= maxWordBytes && len(dst) < maxWords {
			dst = append(dst, token.Lower)
		}
	}
	return dst
}

// reading is what the topic model makes of a text. Its memory is reused.
type reading struct {
	words    []word // each once
	concepts []feature
	scores   []float32 // by topic, as logits
	spare    []float32 // holds the scores of unfamiliar words
}

func (r *reading) read(t *Topics, tokens []text.Token) {
	var (
		wordBuffer    [maxWords]string
		keyBuffer     [maxWords]lexicon.ID
		featureBuffer [160]feature
	)
	topics := len(t.p.Names)
	r.words, r.spare = r.words[:0], r.spare[:0]
	r.scores = append(r.scores[:0], make([]float32, topics)...)
	keys, energy := keyBuffer[:0], float32(minEnergy)
	for _, written := range appendWords(wordBuffer[:0], tokens) {
		var w word
		if known := t.words[written]; known != nil {
			w = *known
		} else {
			r.spare = append(r.spare, make([]float32, topics)...)
			w = t.study(written, r.spare[len(r.spare)-topics:])
		}
		if !slices.Contains(keys, w.key) {
			r.words = append(r.words, w)
			energy += w.energy
			add(r.scores, w.scores)
		}
		keys = append(keys, w.key)
	}
	r.concepts = t.p.Options.appendConcepts(r.concepts[:0], keys)
	energy += t.accumulate(r.scores, appendPhraseFeatures(featureBuffer[:0], keys, r.concepts))
	scale := 1 / sqrt(energy)
	for i := range r.scores {
		r.scores[i] *= scale
	}
}

func add(sums, values []float32) {
	sums = sums[:len(values)]
	for i, value := range values {
		sums[i] += value
	}
}
