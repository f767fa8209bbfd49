package grounding

import "slices"

// kind is what a fact tells. Facts of one kind can be mistaken for each other.
// The dimensions of units, such as "weight", are kinds too.
type kind string

const (
	number   kind = "number"
	money    kind = "money"
	duration kind = "time"
	format   kind = "format" // "10 digits"
	day      kind = "day"
	hour     kind = "hour"
	address  kind = "address" // a link or an e-mail
	id       kind = "id"
	state    kind = "status"
)

// fact is a value that a reply may not change. Its spellings share one key.
type fact struct {
	kind kind
	key  string
	// implies has the keys of vaguer facts that this one backs as evidence, and
	// accepts those of other facts that back this one in a reply.
	implies, accepts []string

	bound  role   // above, below or neither
	family string // of an id: "ord" for ORD-1042
	serial string // of an id: "1042" for ORD-1042
}

// markBounds ties "above", "within", "se kam" and the like to their numbers.
func markBounds(items []item) {
	const reach = 4 // "minimum order value of ₹499"
	for i, it := range items {
		if it.fact == nil || it.role != 0 || it.fact.kind == id || it.fact.kind == address {
			continue
		}
		if i+1 < len(items) && items[i+1].role.has(trailing) {
			it.fact.bound = items[i+1].role & (above | below)
		}
		for j := i - 1; j >= max(0, i-reach) && it.fact.bound == 0; j-- {
			before := &items[j]
			if before.role.has(above|below) && !before.role.has(trailing) && (j == i-1 || !before.role.has(divider)) {
				it.fact.bound = before.role & (above | below)
				before.role = filler // "before 2 pm" starts no clause
			} else if before.fact != nil || !before.role.has(filler|neutral|light) {
				break
			}
		}
		if i > 0 && items[i-1].role.has(generic) && items[i-1].role.has(divider) {
			items[i-1].role = filler // "until 6 pm"
		}
		if it.fact.bound == below {
			it.fact.accepts = append(it.fact.accepts, upTo(it.fact.key))
		}
	}
}

// upTo is the key by which a range backs a limit at its upper end.
func upTo(key string) string { return "≤" + key }

// subject is the orders, tickets and parcels that some clauses are about.
type subject struct {
	ids    []*fact
	parent *subject // the JSON object around this one
}

// maxSubjectIDs keeps the cost of comparing subjects constant.
const maxSubjectIDs = 8

func (s *subject) add(f *fact) {
	if len(s.ids) < maxSubjectIDs {
		s.ids = append(s.ids, f)
	}
}

// excludes reports whether s is about others of f's family, and not about f.
func (s *subject) excludes(f *fact) bool {
	others := false
	for ; s != nil; s = s.parent {
		for _, own := range s.ids {
			if own.serial == f.serial && (own.family == f.family || own.key == own.serial || f.key == f.serial) {
				return false
			}
			others = others || own.family == f.family
		}
	}
	return others
}

// journey lists the statuses that an order passes through.
var journey = []string{"pending", "confirmed", "processing", "packed", "shipped", "moving", "transit", "out", "delivered"}

var impliedStatuses = map[string][]string{
	"shipped": {"moving"}, "moving": {"shipped", "transit"}, "transit": {"shipped", "moving"}, "out": {"moving"},
	"refunded": {"processed"}, "soldout": {"not stocked"}, "not stocked": {"soldout"},
}

// statusFact returns the fact that a status has, or has not, been reached.
func statusFact(name string, negated bool) *fact {
	f := &fact{kind: state, key: name}
	if negated {
		f.key = "not " + name
	} else if at := slices.Index(journey, name); at >= 0 {
		for _, later := range journey[at+1:] {
			if !slices.Contains(impliedStatuses[name], later) {
				f.implies = append(f.implies, "not "+later)
			}
		}
	}
	f.implies = append(f.implies, impliedStatuses[f.key]...)
	return f
}
