package grounding

import (
	"slices"
	"strings"

	"sahayak/internal/nlu/text"
)

type sentence struct {
	text     string
	clauses  []*clause
	roles    role // of all its words
	question bool
	// conditions must each leave a trace in a reply that draws on the sentence.
	conditions []condition
}

// parse cuts a text into sentences. All are about the given subject or, if that
// is nil, about the ids last mentioned.
func parse(raw string, about *subject) []*sentence {
	m := text.Analyze(raw)
	items := scan(m)
	var sentences []*sentence
	start := 0
	for i := range items {
		if i+1 < len(items) && !endsSentence(m.Text, items, i) {
			continue
		}
		own := items[start : i+1]
		start = i + 1
		if isListMarker(own) && start < len(items) {
			continue
		}
		sentences = append(sentences, newSentence(m.Text, own))
	}
	assignSubjects(sentences, about)
	return sentences
}

func endsSentence(source string, items []item, i int) bool {
	it, next := items[i], items[i+1]
	switch {
	case strings.Contains(source[it.End:next.Start], "\n"):
		return true
	case !isStop(it) || isStop(next):
		return false
	case it.Lower != "." || i == 0:
		return true
	}
	before := items[i-1]
	_, abbreviated := known().tables["abbreviation"][before.Lower]
	initial := before.Kind == text.Word && before.End-before.Start == 1 && (i == 1 || items[i-2].Lower == ".")
	return before.fact != nil ||
		!abbreviated && !initial && !before.role.has(example) && next.Start > it.End && (before.Lower != "no" || next.fact == nil)
}

func isStop(it item) bool { return oneOf(it.Lower, ".", "!", "?", "।") }

// isListMarker reports whether items are the "2." of a numbered list.
func isListMarker(items []item) bool {
	return len(items) == 2 && items[0].Kind == text.Number && items[0].End-items[0].Start == 1 && items[1].Lower == "."
}

func newSentence(source string, items []item) *sentence {
	s := &sentence{text: source[items[0].Start:items[len(items)-1].End]}
	if len(items) > 2 && items[0].Kind == text.Number && items[1].Lower == ")" {
		items = items[2:]
	}
	for _, it := range items {
		s.roles |= it.role
		s.question = s.question || it.Lower == "?"
	}
	for _, span := range cutClauses(items) {
		s.clauses = append(s.clauses, newClause(source, span, items[0].Start, s))
	}
	s.markAsides()
	for _, c := range s.clauses {
		c.findStatuses()
		s.conditions = append(s.conditions, c.conditions()...)
	}
	return s
}

// maxClauseItems cuts text without punctuation, to keep the cost of a clause constant.
const maxClauseItems = 64

// cutClauses cuts at dividers, and at commas and joiners that have a clause on
// either side, so that a list stays with its verb.
func cutClauses(items []item) [][]item {
	var spans [][]item
	start, opener := 0, items[0]
	complete := false // whether the span has a verb or a value yet
	for i, it := range items {
		cut := it.role.has(divider) || i-start == maxClauseItems
		switch {
		case it.Lower == "," && opener.role.has(conditional|generic|greeting|courtesy) && start == 0:
			cut = opener.role.has(divider|greeting) || complete || predicateFollows(items[i+1:])
		case isSeparator(it):
			cut = cut || complete && predicateFollows(items[i+1:])
		case it.Lower == "to": // Hindi's "then" only after Hindi's "if"
			cut = cut || opener.Lower == "agar" || opener.Lower == "yadi"
		}
		if cut && i > start {
			spans = append(spans, items[start:i])
			start, opener, complete = i, it, false
		}
		complete = complete || isPredicate(it)
	}
	return append(spans, items[start:])
}

func isSeparator(it item) bool {
	return it.role.has(joiner) || oneOf(it.Lower, ",", "|", "—", "(", ")")
}

func isPredicate(it item) bool {
	return it.role.has(verb|courtesy|asking) || it.Lower == ":" || it.fact != nil && it.fact.kind != id
}

func predicateFollows(items []item) bool {
	for i, it := range items[:min(len(items), maxClauseItems)] {
		if it.role.has(divider) || i > 0 && isSeparator(it) {
			break
		}
		if isPredicate(it) {
			return true
		}
	}
	return false
}

// assignSubjects starts a new subject whenever a clause names another order.
func assignSubjects(sentences []*sentence, fixed *subject) {
	current := fixed
	for _, s := range sentences {
		for _, c := range s.clauses {
			turns := slices.ContainsFunc(c.facts, func(f *fact) bool { return f.kind == id && current.excludes(f) })
			if current == nil || turns && fixed == nil {
				current = &subject{}
			}
			for _, f := range c.facts {
				if f.kind == id {
					current.add(f)
				}
			}
			c.subject = current
		}
	}
}
