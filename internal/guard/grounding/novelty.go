package grounding

import (
	"slices"

	"sahayak/internal/nlu/lexicon"
)

// tolerance is the share of a sentence that a paraphrase may bring of its own.
var tolerance = 0.3

// doubtOfWords weighs what a sentence says that the evidence nowhere does.
func (k *checker) doubtOfWords(s *sentence) float64 {
	var all, fresh float64
	for _, c := range s.clauses {
		if slices.ContainsFunc(c.words, func(w word) bool { return k.invents(c, w) }) {
			return meaningDoubt
		}
		if !c.claims() {
			continue
		}
		backed, unbacked := float64(len(c.facts)), 0.0
		for _, w := range c.words {
			if k.knows(w) {
				backed += min(w.weight(), 1)
			} else {
				unbacked += k.novelty(w)
			}
		}
		if backed == 0 && (unbacked >= 2 || len(k.clauses) == 0) { // a whole clause from nowhere
			return meaningDoubt
		}
		all, fresh = all+backed+unbacked, fresh+unbacked
	}
	if fresh == 0 {
		return slightDoubt
	}
	share := fresh / all
	return slightDoubt + (1-2*slightDoubt)*share/(share+tolerance)
}

func (k *checker) knows(w word) bool {
	return k.byWord[w.id] != nil || slices.ContainsFunc(w.concepts, func(id lexicon.ID) bool { return k.byWord[id] != nil })
}

// novelty is the cost of a word that the evidence lacks.
func (k *checker) novelty(w word) float64 {
	if w.role.has(neutral | light) {
		return w.weight() / 2
	}
	return 1
}

// invents reports whether w alone makes a claim that the evidence does not: a
// promise, a name, or one thing of a kind for another.
func (k *checker) invents(c *clause, w word) bool {
	switch {
	case k.byWord[w.id] != nil:
		return false
	case w.role.has(promise):
		return true
	case c.aside || k.knows(w):
		return false
	}
	return w.name || w.role.has(qualifier) && c.roles.has(verb) && len(c.facts) > 0 ||
		w.role == 0 && slices.ContainsFunc(w.kinds, func(id lexicon.ID) bool { return k.kinds[id] })
}
