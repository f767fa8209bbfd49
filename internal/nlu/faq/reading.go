package faq

import (
	"slices"

	"sahayak/internal/nlu/lexicon"
	"sahayak/internal/nlu/text"
)

// A question is asked long before these limits, which bound the work.
const (
	maxWords     = 64 // so that a set of them fits in a uint64
	maxWordBytes = 90
)

func appendWords(dst []string, message text.Message) []string {
	for _, token := range message.Tokens {
		if token.Kind != text.Symbol && len(token.Lower) <= maxWordBytes && len(dst) < maxWords {
			dst = append(dst, token.Lower)
		}
	}
	return dst
}

// reading is what the topic model makes of a text. Each read reuses its memory.
type reading struct {
	words    []*word // each once
	concepts []feature
	logits   []float32 // by topic

	unfamiliar [maxWords]word // the words that the model has not worked out already
}

func (r *reading) read(t *Topics, message text.Message) {
	var (
		wordBuffer    [maxWords]string
		keyBuffer     [maxWords]lexicon.ID
		featureBuffer [maxWords * 3]feature
	)
	r.words, r.logits = r.words[:0], zeroed(r.logits, len(t.p.Names))
	keys, energy := keyBuffer[:0], float32(minEnergy)
	for _, written := range appendWords(wordBuffer[:0], message) {
		w, known := t.words.Get(text.Hash(written))
		if !known {
			w = &r.unfamiliar[len(r.words)]
			*w = t.study(written, zeroed(w.scores, len(r.logits)))
		}
		if !slices.Contains(keys, w.key) {
			r.words = append(r.words, w)
			energy += w.energy
			add(r.logits, w.scores)
		}
		keys = append(keys, w.key)
	}
	r.concepts = t.p.Options.appendConcepts(r.concepts[:0], keys)
	energy += t.accumulate(r.logits, appendPhraseFeatures(featureBuffer[:0], keys, r.concepts))
	multiply(r.logits, 1/sqrt(energy))
}

// features returns the forms of the words and the concepts.
func (r *reading) features() []feature {
	all := make([]feature, 0, len(r.words)*len(forms{})+len(r.concepts))
	for _, w := range r.words {
		all = w.forms.appendTo(all)
	}
	return append(all, r.concepts...)
}

// keepWords returns the words in a form that outlives the reading. Unfamiliar
// ones, such as product names, lose their scores: they speak for no topic.
func (r *reading) keepWords() []*word {
	kept := slices.Clone(r.words)
	for i, w := range kept {
		if w == &r.unfamiliar[i] {
			kept[i] = new(*w)
			kept[i].scores = nil
		}
	}
	return kept
}
