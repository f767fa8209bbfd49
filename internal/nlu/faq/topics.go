package faq

import (
	"slices"
	"strings"

	"sahayak/internal/nlu/lexicon"
	"sahayak/internal/nlu/sparse"
	"sahayak/internal/nlu/text"
)

const (
	// unrelatedTopic is the topic of messages that are no store matter.
	unrelatedTopic = 0
	// minEnergy keeps a text of a few common words from looking decisive.
	minEnergy = 1
	// maxWordConcepts bounds the meanings kept for one word.
	maxWordConcepts = 4
)

// emphasis scales the rarity of each kind of feature.
var emphasis = [kinds]float32{spelling: 1, sound: 1.5, skeleton: 1, opening: 1, concept: 3, gram: 0.6, pair: 1, conceptPair: 1}

// Topics tells what a text is about, among the questions that many stores are
// asked. It never changes, is safe for concurrent use and serves every [Index].
type Topics struct {
	p     parameters
	words sparse.Map[*word]
}

// parameters is all that a topic model stores: a linear softmax classifier over
// TF-IDF vectors of unit length.
type parameters struct {
	Options Options
	Names   []string // of the topics
	Words   []string // common enough to be worked out ahead of time
	Weights sparse.Matrix[feature]
}

// cell is a number that belongs to a topic.
type cell = sparse.Cell

// word is all that the model makes of one word, wherever it stands.
type word struct {
	key      lexicon.ID
	forms    forms
	concepts [maxWordConcepts]feature // zero where it has fewer
	weight   float32                  // how much it says: "kya" is near 0, "warranty" near 1
	energy   float32
	scores   []float32 // by topic
	numeric  bool
}

func newTopics(p parameters) *Topics {
	t := &Topics{p: p}
	words, scores := make([]word, len(p.Words)), make([]float32, len(p.Words)*len(p.Names))
	for i, written := range p.Words {
		words[i] = t.study(written, scores[i*len(p.Names):][:len(p.Names)])
		t.words.Set(text.Hash(written), &words[i])
	}
	return t
}

// study works a word out from its features. It keeps scores, which must be zero.
func (t *Topics) study(written string, scores []float32) word {
	var buffer [64]feature
	key, f, grams := t.p.Options.spell(written, buffer[:0])
	w := word{key: key, forms: f, weight: t.weightOf(f[sound]), scores: scores, numeric: strings.ContainsAny(written, "0123456789")}
	w.energy = t.accumulate(scores, f.appendTo(grams))
	copy(w.concepts[:], t.p.Options.appendConcepts(buffer[:0], []lexicon.ID{key}))
	return w
}

// weightOf is 1 for a feature that no topic has, and near 0 for one that all have.
func (t *Topics) weightOf(f feature) float32 {
	r, seen := t.p.Weights.Row(f)
	if !seen {
		return 1
	}
	root := r.Value / emphasis[f.kind()]
	return root * root * root
}

// accumulate adds the weights of features to scores and returns their energy.
// Features never met in training have energy too, so unfamiliar text scores low.
func (t *Topics) accumulate(scores []float32, features []feature) (energy float32) {
	return t.p.Weights.Accumulate(scores, features, func(f feature) float32 { return emphasis[f.kind()] * emphasis[f.kind()] / 2 })
}

// rarity is the inverse document frequency of what count of total topics have,
// scaled to lie between 0 and 1.
func rarity(count, total int) float32 {
	return 1 - log(float32(count+1))/log(float32(total+2))
}

// appendLikeliest fills the spare capacity of dst with the most probable
// topics, in order. What is unrelated is no topic that two texts can share.
func appendLikeliest(dst []cell, probabilities []float32) []cell {
	var floor float32
	for topic, probability := range probabilities {
		if probability <= floor || topic == unrelatedTopic {
			continue
		}
		dst = dst[:min(len(dst), cap(dst)-1)]
		at := len(dst)
		for at > 0 && dst[at-1].Weight < probability {
			at--
		}
		if dst = slices.Insert(dst, at, cell{Class: uint16(topic), Weight: probability}); len(dst) == cap(dst) {
			floor = dst[len(dst)-1].Weight
		}
	}
	return dst
}

// mean averages values, which are by topic, over some topics' probabilities.
func mean(values []float32, over []cell) (sum float32) {
	for _, c := range over {
		sum += c.Weight * values[c.Class]
	}
	return sum
}
