package grounding

import (
	"math"
	"slices"

	"sahayak/internal/nlu/lexicon"
)

// What a word costs if the evidence lacks it, where a content word costs 1.
const (
	smallWordCost = 0.5  // a filler, neutral or light word
	recastCost    = 0.1  // the same, where rewording is to be expected
	stanceCost    = 0.75 // added once for a clause that advises, stresses or praises
	speakerCost   = 1.5  // an "I" that is not serving the customer
)

// tolerance scales how much a paraphrase may bring of its own. It and the costs
// were fitted on half of a sample of the BEGIN benchmark (Dziri et al.).
const tolerance = 0.9

// doubtOfWords weighs what a sentence says that the evidence nowhere does.
func (k *checker) doubtOfWords(s *sentence) float64 {
	var backed, fresh float64
	claims := slices.ContainsFunc(s.clauses, (*clause).claims)
	for _, c := range s.clauses {
		smallTalk := c.roles.has(chatty) && !s.roles.has(personal)
		if smallTalk || slices.ContainsFunc(c.words, func(w word) bool { return k.invents(c, w) }) {
			return meaningDoubt
		}
		if c.aside {
			continue
		}
		if c.roles.has(speaker) && !s.roles.has(serving) && !k.roles.has(speaker) {
			fresh += speakerCost
		}
		if !claims {
			backed += float64(len(c.facts))
			continue
		}
		held, novel := k.weigh(c)
		if held == 0 && c.claims() && (novel >= 2 || len(k.clauses) == 0) { // a whole clause from nowhere
			return meaningDoubt
		}
		backed, fresh = backed+held, fresh+novel
	}
	if fresh == 0 {
		return slightDoubt
	}
	// The allowance grows slowly, or a long quote would carry an invented tail.
	allowance := tolerance * math.Sqrt(backed)
	return slightDoubt + (1-2*slightDoubt)*fresh/(fresh+allowance)
}

// weigh returns how much of c the evidence holds, and the cost of what it lacks.
func (k *checker) weigh(c *clause) (held, novel float64) {
	cost, anchored := smallWordCost, false
	if c.sentence.roles.has(recast) {
		cost = recastCost
	}
	for _, f := range c.facts {
		held++
		if f.kind != number { // a checked amount, date or id anchors the words around it
			held, cost, anchored = held+1, recastCost, true
		}
	}
	for _, w := range c.words {
		switch {
		case k.knows(w):
			held += min(w.weight(), 1)
		case w.role.has(neutral | light):
			novel += cost
		default:
			novel++
		}
	}
	for _, it := range c.items {
		if it.role.has(filler) && !it.role.has(answer) && !isContent(it) && !k.small[it.Lower] {
			novel += cost
		}
	}
	// At the start of a clause, "Great" or "Definitely" only answers the customer.
	if !anchored && slices.ContainsFunc(c.items[1:], k.addsStance) {
		novel += stanceCost
	}
	return held, novel
}

func (k *checker) addsStance(it item) bool {
	return it.role.has(stance) && !k.small[it.Lower] && k.byWord[lexicon.IDOf(it.Lower)] == nil
}

func (k *checker) knows(w word) bool {
	return k.byWord[w.id] != nil || slices.ContainsFunc(w.concepts, func(id lexicon.ID) bool { return k.byWord[id] != nil })
}

// invents reports whether w alone makes a claim that the evidence does not: a
// promise, a guess, a name, an addition to a list, or one thing for another of its kind.
func (k *checker) invents(c *clause, w word) bool {
	switch {
	case k.byWord[w.id] != nil:
		return false
	case w.role.has(promise):
		return true
	case c.aside || k.knows(w):
		return false
	}
	if w.role != 0 {
		return w.role.has(guess) || w.role.has(qualifier) && len(c.facts) > 0
	}
	return w.name || c.isListed(w) || slices.ContainsFunc(w.kinds, func(id lexicon.ID) bool { return k.kinds[id] })
}
