package grounding

import "slices"

// backs reports whether some fitting clause of the evidence holds f, for each of
// the orders that c is about.
func (k *checker) backs(c *clause, f *fact, fits func(clause int) bool) bool {
	if f.kind == state && len(c.subject.ids) == 0 && !c.sentence.roles.has(personal) && k.byKind[state] == nil {
		return true // an ordinary word here, and judged as one
	}
	holdsFor := func(about *fact) bool {
		for _, key := range append([]string{f.key}, f.accepts...) {
			for _, w := range k.byKey[key] {
				source := k.clauses[w.clause]
				if fits(w.clause) && (about == nil || !source.subject.excludes(about)) && boundsAgree(f, w.fact, source) {
					return true
				}
			}
		}
		return false
	}
	return holdsFor(nil) && !slices.ContainsFunc(c.subject.ids, func(about *fact) bool {
		return (f.kind != id || f.family != about.family) && !holdsFor(about)
	})
}

// boundsAgree tells "above ₹499" from "below ₹499", and the fee from the limit in
// "₹49 for orders below ₹499".
func boundsAgree(f, held *fact, source *clause) bool {
	if f.bound == held.bound {
		return true
	}
	return (f.bound == 0 || held.bound == 0) && !slices.ContainsFunc(source.facts, func(other *fact) bool {
		return other.kind == held.kind && other.bound == f.bound && other.key != "free" && other.key != held.key
	})
}

// backsInContext also wants f to be said of the same thing: no clause that gives
// another value may match c better. It follows align(c).
func (k *checker) backsInContext(c *clause, f *fact) bool {
	// Bare numbers in one clause would each be taken for the other's rival.
	inCompany := f.kind == number && slices.ContainsFunc(c.facts, func(other *fact) bool { return other != f && other.kind == number })
	if f.kind == id || f.kind == state || c.aside || inCompany {
		return k.backs(c, f, func(int) bool { return true })
	}
	rivals := k.byKind[f.kind]
	if f.kind == money { // a tool's amounts are bare numbers
		rivals = slices.Concat(rivals, k.byKind[number])
	}
	rival := 0.0
	for _, at := range rivals {
		if source := k.clauses[at]; k.scores[at] > rival && source.offersRivalTo(f) &&
			!slices.ContainsFunc(c.subject.ids, source.subject.excludes) {
			rival = k.scores[at]
		}
	}
	// Nor may a value move to a topic for which the evidence gives none.
	hasOtherTopic := slices.ContainsFunc(k.touched, func(at int) bool { return k.scores[at] >= 0.5 })
	return k.backs(c, f, func(at int) bool {
		source := k.clauses[at]
		strayed := k.scores[at] == 0 && hasOtherTopic && !source.isField() && len(source.subject.ids) == 0 && source.claims()
		return k.scores[at] > rival-margin && !strayed
	})
}

func (c *clause) offersRivalTo(f *fact) bool {
	return c.isField() || slices.ContainsFunc(c.facts, func(other *fact) bool { return other.kind == f.kind })
}
