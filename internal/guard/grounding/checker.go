package grounding

import (
	"slices"

	"sahayak/internal/nlu/lexicon"
)

// checker compares one reply with its evidence.
type checker struct {
	*index
	reply  []*sentence
	said   map[lexicon.ID]bool // the reply's words and concepts
	stated map[string]bool     // the keys of its facts
	terse  bool                // whether it is no more than a yes or a no

	// scores holds how much each clause of the evidence shares with the clause
	// being judged; touched lists those above zero.
	scores  []float64
	touched []int
	best    []float64 // scratch for align
}

func newChecker(reply []*sentence, evidence []string) *checker {
	k := &checker{index: newIndex(evidence), reply: reply, said: map[lexicon.ID]bool{}, stated: map[string]bool{}, terse: true}
	k.scores, k.best = make([]float64, len(k.clauses)), make([]float64, len(k.clauses))
	for _, s := range reply {
		for _, c := range s.clauses {
			k.terse = k.terse && !c.aside && len(c.words)+len(c.facts) == 0
			for _, w := range c.words {
				k.said[w.id] = true
				for _, concept := range w.concepts {
					k.said[concept] = true
				}
			}
			for _, f := range c.facts {
				for _, key := range append([]string{f.key}, f.accepts...) {
					k.stated[key] = true
				}
			}
		}
	}
	return k
}

func (k *checker) doubtOfFacts(s *sentence) float64 {
	for _, c := range s.clauses {
		for _, f := range c.facts {
			// "Free" and "today" are the template's own words, not values put into it.
			if f.key != "free" && f.key != "today" && !k.backs(c, f, func(int) bool { return true }) {
				return factDoubt
			}
		}
	}
	return slightDoubt
}

func (k *checker) doubt(s *sentence) float64 {
	if doubt := k.doubtOfMeaning(s); doubt > threshold {
		return doubt
	}
	return k.doubtOfWords(s)
}

func (k *checker) doubtOfMeaning(s *sentence) float64 {
	for _, c := range s.clauses {
		k.align(c)
		if slices.ContainsFunc(c.facts, func(f *fact) bool { return !k.backsInContext(c, f) }) {
			return factDoubt
		}
		if k.terse && slices.ContainsFunc(c.items, func(it item) bool { return it.role.has(answer) && !k.small[it.sense] }) {
			return meaningDoubt
		}
		if c.claims() && k.distorts(c) {
			return meaningDoubt
		}
	}
	return 0
}

// synonymStrength is what a shared concept counts for, beside a shared word.
const synonymStrength = 0.7

// commonplace is the number of clauses beyond which a word points to none of them.
const commonplace = 4000

// align scores the evidence against c.
func (k *checker) align(c *clause) {
	for _, at := range k.touched {
		k.scores[at] = 0
	}
	k.touched = k.touched[:0]
	var holders []int
	for _, w := range c.words {
		holders = holders[:0]
		for i, id := range append([]lexicon.ID{w.id}, w.concepts...) {
			if len(k.byWord[id]) > commonplace {
				continue
			}
			for _, p := range k.byWord[id] {
				if i > 0 {
					p.strength *= synonymStrength
				}
				if k.best[p.clause] == 0 {
					holders = append(holders, p.clause)
				}
				k.best[p.clause] = max(k.best[p.clause], p.strength)
			}
		}
		for _, at := range holders {
			if k.scores[at] == 0 {
				k.touched = append(k.touched, at)
			}
			k.scores[at] += k.best[at] * w.weight()
			k.best[at] = 0
		}
	}
}

// margin is how much better one clause must match than another to displace it.
const margin = 0.2
