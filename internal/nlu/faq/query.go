package faq

import (
	"slices"
	"sync"

	"sahayak/internal/nlu/text"
)

// query is a message made ready for comparison, with the memory that matching needs.
type query struct {
	reading
	probabilities []float32 // by topic
	topics        []cell    // the likeliest
	topLogit      float32
	weight        float32 // of all its words
	table         featureTable

	leads   []lead
	totals  []float32 // by document; zero between searches
	touched []int32
}

var queries = sync.Pool{New: func() any { return &query{topics: make([]cell, 0, 6)} }}

func (q *query) prepare(x *Index, message text.Message) {
	q.read(x.topics, message)
	q.topics, q.probabilities = q.topics[:0], slices.Grow(q.probabilities[:0], len(q.logits))[:len(q.logits)]
	if !x.options.NoTopics {
		q.topLogit = softmax(q.probabilities, q.logits, 1)
		q.topics = appendLikeliest(q.topics, q.probabilities)
	}
	q.weight = 0
	clear(q.table.features[:])
	for i, w := range q.words {
		q.weight += w.weight
		q.table.add(w.forms[:], 1<<i)
		q.table.add(w.concepts[:], 1<<i)
	}
	q.table.add(q.concepts, 0)
}

// wordSet has a bit for each word of a query.
type wordSet uint64

// tableSize leaves a featureTable half empty under the longest query.
const tableSize = 2 * maxWords * 8

// featureTable maps a query's features to the words that have them. Matching
// asks it several hundred times, which a Go map takes five times as long to answer.
type featureTable struct {
	features [tableSize]feature // zero is an empty slot
	words    [tableSize]wordSet
}

// slot returns where f is, or else where it belongs.
func (t *featureTable) slot(f feature) feature {
	at := f >> kindBits % tableSize
	for t.features[at] != 0 && t.features[at] != f {
		at = (at + 1) % tableSize
	}
	return at
}

func (t *featureTable) add(features []feature, words wordSet) {
	for _, f := range features {
		if f == 0 {
			continue
		}
		at := t.slot(f)
		if t.features[at] == 0 {
			t.features[at], t.words[at] = f, 0
		}
		t.words[at] |= words
	}
}

// closeness says how nearly two words are the same, by the kind of feature they share.
var closeness = [concept + 1]float32{spelling: 1, sound: 0.9, skeleton: 0.6, opening: 0.6, concept: 0.8}

// nearest returns the closeness of the query's nearest word to w.
func (t *featureTable) nearest(w *word) (best float32) {
	for _, features := range [...][]feature{w.forms[:], w.concepts[:]} {
		for _, f := range features {
			if f != 0 && closeness[f.kind()] > best && t.features[t.slot(f)] == f {
				best = closeness[f.kind()]
			}
		}
	}
	return best
}

// overlap is the words of a query that a passage has, by kind of feature.
type overlap [len(closeness)]wordSet

func (t *featureTable) overlap(p passage) (o overlap) {
	for _, f := range p.features {
		if at := t.slot(f); t.features[at] == f {
			o[f.kind()] |= t.words[at]
		}
	}
	return o
}

// nearest returns the closeness of the passage's nearest word to word i of the query.
func (o *overlap) nearest(i int) float32 {
	for _, k := range [...]kind{spelling, sound, concept, skeleton, opening} {
		if o[k]>>i&1 != 0 {
			return closeness[k]
		}
	}
	return 0
}
