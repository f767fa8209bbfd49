package grounding

import (
	"slices"
	"strings"

	"sahayak/internal/nlu/lexicon"
)

// index is the evidence, arranged so that a clause of the reply visits only the
// clauses that it shares something with.
type index struct {
	clauses []*clause
	byWord  map[lexicon.ID][]posting // also by concept
	byKey   map[string][]witness
	byKind  map[kind][]int
	kinds   map[lexicon.ID]bool
	small   map[string]bool // the words that are not content
	roles   role
}

// posting says how strongly a clause holds a word.
type posting struct {
	clause   int
	strength float64
}

// witness is a fact of the evidence and its clause.
type witness struct {
	clause int
	fact   *fact
}

const (
	// A clause leaves unsaid what the one before it said: "Standard delivery takes
	// 5 days, express 2". It holds that many earlier words, that strongly.
	contextWords    = 12
	contextStrength = 0.5
)

func newIndex(evidence []string) *index {
	x := &index{
		byWord: map[lexicon.ID][]posting{}, byKey: map[string][]witness{}, byKind: map[kind][]int{},
		kinds: map[lexicon.ID]bool{}, small: map[string]bool{},
	}
	for _, piece := range evidence {
		sentences := parseEvidence(piece)
		currencies := currenciesOf(sentences)
		var context []word
		for i, s := range sentences {
			if !s.clauses[0].items[0].role.has(pronoun) && (i == 0 || !sentences[i-1].question) {
				context = nil
			}
			for _, c := range s.clauses {
				x.add(c, context, currencies)
				context = append(context, c.words...)
				context = context[max(0, len(context)-contextWords):]
			}
		}
	}
	return x
}

func (x *index) add(c *clause, context []word, currencies []string) {
	at := len(x.clauses)
	x.clauses = append(x.clauses, c)
	x.roles |= c.roles
	x.addWords(at, c.words, 1)
	x.addWords(at, context, contextStrength)
	for _, it := range c.items {
		if it.role.has(answer) {
			x.small[it.sense] = true
		} else if !isContent(it) {
			x.small[it.Lower] = true
		}
	}
	for _, f := range c.facts {
		keys := append([]string{f.key}, f.implies...)
		if f.kind == number {
			for _, currency := range currencies {
				keys = append(keys, f.key+" "+currency)
			}
			if c.isField() {
				keys = append(keys, fieldValue(f.key))
			}
			if c.isField() && f.key == "0" {
				keys = append(keys, "free")
			}
		}
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			x.byKey[key] = append(x.byKey[key], witness{at, f})
		}
		if list := x.byKind[f.kind]; len(list) == 0 || list[len(list)-1] != at {
			x.byKind[f.kind] = append(list, at)
		}
	}
}

func (x *index) addWords(at int, words []word, strength float64) {
	post := func(id lexicon.ID) {
		if list := x.byWord[id]; len(list) == 0 || list[len(list)-1].clause != at {
			x.byWord[id] = append(list, posting{at, strength})
		}
	}
	for _, w := range words {
		post(w.id)
		for _, concept := range w.concepts {
			post(concept)
		}
		for _, kind := range w.kinds {
			x.kinds[kind] = true
		}
	}
}

func (c *clause) isField() bool {
	return slices.ContainsFunc(c.items, func(it item) bool { return it.Lower == ":" })
}

// currenciesOf returns the currencies in which a bare number may be meant: those
// that the evidence names, or else any.
func currenciesOf(sentences []*sentence) []string {
	var named []string
	for _, s := range sentences {
		for _, c := range s.clauses {
			for _, it := range c.items {
				if unit := known().tables["unit"][it.Lower]; isCurrency(unit) {
					named = append(named, strings.Fields(unit)[1])
				}
			}
		}
	}
	if named == nil {
		return []string{"inr", "usd", "eur", "gbp"}
	}
	slices.Sort(named)
	return slices.Compact(named)
}
