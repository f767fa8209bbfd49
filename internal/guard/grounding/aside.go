package grounding

import "slices"

// Requests counts the sentences that ask something of the customer, which Check
// takes for no claim. An offer such as "let me know if you need help" is not one.
func Requests(reply string) (count int) {
	namesSomething := func(c *clause) bool {
		return slices.ContainsFunc(c.words, func(w word) bool { return !w.role.has(neutral | light) })
	}
	for _, s := range parse(reply, nil) {
		offer := s.roles.has(conditional) && !slices.ContainsFunc(s.clauses, namesSomething)
		if s.question || s.roles.has(requesting) && !offer {
			count++
		}
	}
	return count
}

// markAsides finds the clauses that ask, thank, greet, apologise or offer help.
// The rest of such a sentence is judged as usual: "Sorry, we don't ship there."
func (s *sentence) markAsides() {
	question := len(s.clauses)
	if s.question {
		question = slices.IndexFunc(s.clauses, (*clause).beginsQuestion)
		if question < 0 {
			question = len(s.clauses) - 1
		}
	}
	for i, c := range s.clauses {
		switch {
		case i >= question:
			c.aside = !slices.ContainsFunc(c.items, func(it item) bool { return it.role.has(committing) && it.role.has(promise) })
		case c.depends():
			c.aside = s.roles.has(courtesy) && !s.roles.has(committing) || s.question
		default:
			c.aside = c.isCourtesy()
		}
	}
}

func (c *clause) beginsQuestion() bool {
	for _, it := range c.items {
		if !isSeparator(it) {
			return it.role.has(asking | promise)
		}
	}
	return false
}

func (c *clause) isCourtesy() bool {
	const longestGreeting = 2 // "Hello Asha Rao"
	if c.items[0].role.has(greeting) && len(c.words) <= longestGreeting && !c.roles.has(verb) {
		return true
	}
	at := slices.IndexFunc(c.items, func(it item) bool { return it.role.has(courtesy) })
	if at < 0 {
		return false
	}
	// In English the courtesy opens its clause. In Hindi it closes it.
	opens := !slices.ContainsFunc(c.words, func(w word) bool { return w.item < at && !w.role.has(neutral) })
	closes := !slices.ContainsFunc(c.words, func(w word) bool { return w.item > at && !w.role.has(neutral) })
	speaksForStore := slices.ContainsFunc(c.items[at:], func(it item) bool {
		return it.role.has(committing) && it.role.has(verb)
	})
	return (opens || closes) && !speaksForStore
}
