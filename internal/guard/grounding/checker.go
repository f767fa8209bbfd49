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
		if k.terse && slices.ContainsFunc(c.items, func(it item) bool { return it.role.has(answer) && !k.answers[it.sense] }) {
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

// distorts reports whether c turns round the evidence that it is closest to, or
// drops a condition of it.
func (k *checker) distorts(c *clause) bool {
	top, weight := 0.0, 0.0
	for _, w := range c.words {
		weight += w.weight()
	}
	score := func(at int) float64 {
		if k.clauses[at].sentence.question {
			return 0
		}
		return k.scores[at]
	}
	// A shared value points to the source as a shared word does.
	for _, f := range c.facts {
		for _, w := range k.byKey[f.key] {
			if k.scores[w.clause] > 0 && k.best[w.clause] == 0 {
				k.best[w.clause] = 1
			}
		}
	}
	for _, at := range k.touched {
		k.scores[at] += k.best[at]
		k.best[at] = 0
		top = max(top, score(at))
	}
	if top == 0 || top < weight/3 && !c.negated {
		return false
	}
	const maxSources = 16
	tried := 0
	for _, at := range k.touched {
		if score(at) <= max(0, top-margin) {
			continue
		}
		if source := k.clauses[at]; agree(c, source) && !k.dropsCondition(c, source) {
			return false
		}
		if tried++; tried == maxSources {
			break
		}
	}
	return true
}

// agree reports whether two clauses affirm or deny alike. "Unused" agrees with
// "not used", and a status is left to its fact.
func agree(c, source *clause) bool {
	if slices.ContainsFunc(c.facts, func(f *fact) bool { return f.kind == state }) {
		return true
	}
	same := c.negated == source.negated
	for _, w := range c.words {
		at := slices.IndexFunc(source.words, func(other word) bool { return other.id == w.id })
		if at >= 0 && source.words[at].role.has(inverse) != w.role.has(inverse) {
			return !same
		}
	}
	return same
}
