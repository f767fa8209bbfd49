package grounding

import (
	"slices"

	"sahayak/internal/nlu/lexicon"
)

// condition is a part of a sentence without which the rest promises too much.
type condition struct {
	words []word
	facts []*fact
	// clause is set if the condition binds that clause alone.
	clause *clause
}

func (c *clause) conditions() []condition {
	var found []condition
	add := func(from, to int, scope *clause) {
		cond := condition{clause: scope}
		for _, w := range c.words {
			if w.item >= from && w.item < to && !w.role.has(neutral|light) {
				cond.words = append(cond.words, w)
			}
		}
		for _, it := range c.items[from:to] {
			if it.fact != nil {
				cond.facts = append(cond.facts, it.fact)
			}
		}
		if len(cond.words)+len(cond.facts) > 0 {
			found = append(found, cond)
		}
	}
	permits := c.sentence.roles.has(permission)
	if opener := c.items[0].role; opener.has(conditional) || c.depends() && permits {
		from := 0
		for i, it := range c.items {
			if oneOf(it.Lower, "and", "aur", "और") {
				add(from, i, nil)
				from = i
			}
		}
		add(from, len(c.items), nil)
		return found
	}
	for i, it := range c.items {
		switch {
		case it.role.has(limiter):
			from, to := c.limited(i)
			add(from, to, c)
		case it.role.has(restrictive) && !c.roles.has(joiner) && (permits || len(c.facts) > 0):
			add(i, i+1, c)
		case it.fact != nil && it.fact.bound != 0 && (it.fact.kind != duration && it.fact.kind != day || permits):
			add(i, i+1, c)
		}
	}
	return found
}

// limited returns the items that the "only" at i picks out: the next phrase that
// a preposition opens, or else the nearest words.
func (c *clause) limited(i int) (from, to int) {
	const phrase = 4
	if !slices.ContainsFunc(c.items[i+1:], isContent) {
		return max(0, i-2), i
	}
	at := slices.IndexFunc(c.items[i:], func(it item) bool {
		return oneOf(it.Lower, "in", "on", "for", "to", "with", "at")
	})
	if at < 0 || at > 3 {
		return i, min(i+3, len(c.items))
	}
	return i + at, min(i+at+phrase, len(c.items))
}

// dropsCondition reports whether the reply draws on source without a condition
// that binds it.
func (k *checker) dropsCondition(c, source *clause) bool {
	if source.depends() || c.depends() || c.negated && !source.items[0].role.has(divider) && source.roles.has(limiter) {
		return false
	}
	sweeping := c.sentence.roles.has(universal) && !source.sentence.roles.has(universal)
	conditions := source.sentence.conditions
	return slices.ContainsFunc(conditions[:min(len(conditions), maxClauseItems)], func(cond condition) bool {
		if cond.clause != nil && cond.clause != source {
			return false
		}
		if len(cond.facts) > 0 {
			return !slices.ContainsFunc(cond.facts, k.mentions)
		}
		kept := 0
		for _, w := range cond.words {
			if k.said[w.id] || slices.ContainsFunc(w.concepts, func(id lexicon.ID) bool { return k.said[id] }) {
				kept++
			}
		}
		return kept == 0 || sweeping && kept < len(cond.words)
	})
}

func (k *checker) mentions(f *fact) bool {
	return k.stated[f.key] || slices.ContainsFunc(f.implies, func(key string) bool { return k.stated[key] })
}
