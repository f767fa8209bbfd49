package grounding

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"sahayak/internal/nlu/lexicon"
	"sahayak/internal/nlu/text"
)

// clause is the unit in which a reply is matched to its evidence.
type clause struct {
	sentence *sentence
	subject  *subject
	items    []item
	words    []word
	facts    []*fact
	roles    role    // of all its words
	weight   float64 // of all its words
	negated  bool
	// aside marks a question or a courtesy, in which only facts and promises count.
	aside bool
}

// word is a content word.
type word struct {
	id       lexicon.ID   // of its sense, if it has one
	concepts []lexicon.ID // which its synonyms and translations share
	kinds    []lexicon.ID // which other things of its kind share: silk and cotton
	role     role
	name     bool // capitalised inside a sentence
	item     int
}

// weight is how much the word says about which evidence a clause draws on.
func (w word) weight() float64 {
	switch {
	case w.role.has(qualifier):
		return 2
	case w.role.has(neutral):
		return 0.1
	case w.role.has(light):
		return 0.5
	}
	return 1
}

func newClause(source string, items []item, sentenceStart int, s *sentence) *clause {
	c := &clause{sentence: s, items: items}
	for i, it := range items {
		c.roles |= it.role
		if it.role.has(negator) {
			// "neither … nor" is one negation, but "unless it is not" is none.
			c.negated = !c.negated || !items[0].role.has(negator) || !items[0].role.has(divider)
		}
		switch {
		case it.fact != nil:
			c.addFact(it.fact)
		case isContent(it):
			first, _ := utf8.DecodeRuneInString(source[it.Start:])
			w := word{id: lexicon.IDOf(it.Lower), role: it.role, item: i}
			if it.sense != "" && !it.role.has(status) {
				w.id = lexicon.IDOf(it.sense)
			}
			w.name = it.role == 0 && unicode.IsUpper(first) && it.Start > sentenceStart && i > 0 && items[i-1].Kind != text.Symbol
			c.words, c.weight = append(c.words, w), c.weight+w.weight()
		}
	}
	c.findConcepts()
	return c
}

func isContent(it item) bool {
	const content = neutral | light | qualifier | restrictive | status
	return it.Kind != text.Symbol && (it.role.has(content) || !it.role.has(filler|negator|joiner|divider))
}

// addFact leaves out what only describes the input wanted: "your 10-digit
// number", "for example ORD-1042", and the "today" of "how can I help today".
func (c *clause) addFact(f *fact) {
	if f.kind != format && (f.kind != id || !c.roles.has(example)) &&
		(f.key != "today" || !c.sentence.roles.has(courtesy|greeting) && !c.sentence.question) {
		c.facts = append(c.facts, f)
	}
}

// findConcepts gives each word the concepts of the terms that it is part of.
func (c *clause) findConcepts() {
	const longestTerm = 3
	ids := make([]lexicon.ID, len(c.items))
	for i, it := range c.items {
		ids[i] = lexicon.IDOf(it.Lower)
	}
	var found, without []lexicon.Concept
	for i := range c.words {
		w := &c.words[i]
		from, to := max(0, w.item-longestTerm+1), min(len(ids), w.item+longestTerm)
		found = lexicon.AppendConcepts(found[:0], ids[from:to])
		without = lexicon.AppendConcepts(lexicon.AppendConcepts(without[:0], ids[from:w.item]), ids[w.item+1:to])
		for _, concept := range found {
			if at := slices.Index(without, concept); at >= 0 {
				without = slices.Delete(without, at, at+1)
				continue
			}
			// Concept numbers are far too small to meet the hash of a word.
			if _, isKind := known().tables["kinds"][concept.String()]; isKind {
				w.kinds = append(w.kinds, lexicon.ID(concept))
			} else {
				w.concepts = append(w.concepts, lexicon.ID(concept))
			}
		}
	}
}

// depends reports whether the clause is an "if" or a "when".
func (c *clause) depends() bool {
	return c.items[0].role.has(divider) && c.items[0].role.has(conditional|generic)
}

// claims reports whether the clause states more than its facts.
func (c *clause) claims() bool {
	return !c.aside && slices.ContainsFunc(c.words, func(w word) bool { return !w.role.has(neutral) || c.roles.has(future) })
}

// charges reports whether the clause speaks of a fee without waiving it or giving
// an amount.
func (c *clause) charges() bool {
	return !c.negated && len(c.facts) == 0 && slices.ContainsFunc(c.items, func(it item) bool { return it.sense == "fee" })
}

// isListed reports whether w stands alone at the end or in the middle of a list.
func (c *clause) isListed(w word) bool {
	next := w.item + 1
	return w.item > 1 && isSeparator(c.items[w.item-1]) && c.items[w.item-1].Lower != "(" &&
		(next == len(c.items) || isSeparator(c.items[next]) || isStop(c.items[next]))
}

// findStatuses makes facts of the statuses that are said to hold now, unlike
// those of "can be cancelled", "once shipped" or "is delivered in 3 days".
func (c *clause) findStatuses() {
	isRule := !c.roles.has(perfect) && slices.ContainsFunc(c.facts, func(f *fact) bool { return f.kind == duration })
	if c.depends() || c.aside && c.sentence.question && !c.roles.has(promise) {
		return
	}
	hasID := slices.ContainsFunc(c.facts, func(f *fact) bool { return f.kind == id })
	for i, w := range c.words {
		it := c.items[w.item]
		inGeneral := slices.ContainsFunc(c.items[max(0, w.item-2):w.item], func(before item) bool {
			return before.role.has(generic) && (before.Lower != "are" || !hasID)
		})
		if it.role.has(status) && !inGeneral && (hasID || !isRule) {
			c.facts = append(c.facts, statusFact(it.sense, c.negated))
			c.words[i].role |= neutral // the fact speaks for it
		}
	}
}
