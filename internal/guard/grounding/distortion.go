package grounding

import "slices"

// distorts reports whether c turns round the evidence that it is closest to, or
// drops a condition of it. It follows align(c).
func (k *checker) distorts(c *clause) bool {
	if !c.negated && !slices.ContainsFunc(k.touched, func(at int) bool { return k.scores[at] >= c.weight/3 }) {
		return false // too unlike any clause to tell; its words will be weighed
	}
	sources := k.sources(c)
	return len(sources) > 0 && !slices.ContainsFunc(sources, func(source *clause) bool {
		return agree(c, source) && !k.dropsCondition(c, source)
	})
}

// sources returns the clauses that c most likely draws on.
func (k *checker) sources(c *clause) []*clause {
	const maxSources = 16
	sharesValue := map[int]bool{}
	for _, f := range c.facts {
		for _, w := range k.byKey[f.key] {
			sharesValue[w.clause] = true
		}
	}
	closeness := func(at int) float64 {
		source, score := k.clauses[at], k.scores[at]
		if source.sentence.question {
			return 0
		}
		// Of two that share as much, the one that has less left over is closer.
		score += 0.5 * score / max(score, source.weight)
		if sharesValue[at] {
			score++
		}
		return score
	}
	top := 0.0
	for _, at := range k.touched {
		top = max(top, closeness(at))
	}
	var sources []*clause
	for _, at := range k.touched {
		if closeness(at) > max(0, top-margin) && len(sources) < maxSources {
			sources = append(sources, k.clauses[at])
		}
	}
	return sources
}

// agree reports whether two clauses affirm or deny alike. "Unused" agrees with
// "not used", and a status is left to its fact.
func agree(c, source *clause) bool {
	if slices.ContainsFunc(c.facts, func(f *fact) bool { return f.kind == state }) {
		return true
	}
	if c.charges() && source.roles.has(free) && !source.negated || source.charges() && c.roles.has(free) && !c.negated {
		return false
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
