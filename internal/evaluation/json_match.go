package evaluation

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
)

// maxPartlyRight bounds the items of a list that are searched for their closest
// partner. The rest are paired in order, which can only lower a partial score.
const maxPartlyRight = 100

// record is a JSON value as its members' canonical texts. A value that is no
// object is one whole.
type record struct {
	members map[string]string
	whole   string
}

func recordOf(value any, excluded []string) record {
	object, ok := value.(map[string]any)
	if !ok {
		return record{whole: canonical(value)}
	}
	for _, key := range excluded {
		delete(object, key)
	}
	r := record{members: make(map[string]string, len(object)), whole: canonical(object)}
	for key, member := range object {
		r.members[key] = canonical(member)
	}
	return r
}

// shared counts the members that two records agree on, and the keys that either has.
func (r record) shared(other record) (same, keys int) {
	keys = len(other.members)
	for key, member := range r.members {
		if theirs, ok := other.members[key]; !ok {
			keys++
		} else if theirs == member {
			same++
		}
	}
	return same, keys
}

// within reports whether other has all of r's members.
func (r record) within(other record) bool {
	if r.members == nil || other.members == nil {
		return r.whole == other.whole
	}
	same, _ := r.shared(other)
	return same == len(r.members)
}

// likeness is the share of keys on which two records agree.
func (r record) likeness(other record) *big.Rat {
	if r.whole == other.whole {
		return passed.score
	}
	same, keys := r.shared(other)
	return big.NewRat(int64(same), int64(max(keys, 1)))
}

// difference names the first key on which two records disagree.
func (r record) difference(want record) string {
	if r.members == nil || want.members == nil {
		return "the values differ"
	}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(r.members)), maps.Keys(want.members))
	key := slices.Min(slices.DeleteFunc(keys, func(key string) bool { return r.members[key] == want.members[key] }))
	switch {
	case r.members[key] == "":
		return "the key " + excerpt(key) + " is missing"
	case want.members[key] == "":
		return "the key " + excerpt(key) + " is not in the reference"
	}
	return "the key " + excerpt(key) + " differs"
}

func jsonMatch(e *Evaluator, output, reference string) verdict {
	v := compareJSON(output, reference, func(got, want any) verdict {
		gotList, isList := got.([]any)
		wantList, bothLists := want.([]any)
		if isList && bothLists {
			return matchLists(e, gotList, wantList)
		}
		a, b := recordOf(got, e.ExcludeKeys), recordOf(want, e.ExcludeKeys)
		if a.whole == b.whole {
			return passed
		}
		return verdict{score: a.likeness(b), reason: a.difference(b)}
	})
	if !v.passed && e.Aggregator == "all" {
		v.score = none
	}
	return v
}

// matchLists is the mean likeness of paired items. An item without a partner
// scores 0, unless the mode allows it.
func matchLists(e *Evaluator, gotItems, wantItems []any) verdict {
	records := func(items []any) []record {
		all := make([]record, len(items))
		for i, item := range items {
			all[i] = recordOf(item, e.ExcludeKeys)
		}
		return all
	}
	got, want := records(gotItems), records(wantItems)
	counted := max(len(got), len(want))
	switch e.ListMatchMode {
	case "subset":
		counted = len(got)
	case "superset":
		counted = len(want)
	}
	if e.ListMatchMode != "ordered" {
		pairUp(got, want)
	}
	var total sum
	equal := 0
	for i := range min(len(got), len(want)) {
		total.add(got[i].likeness(want[i]))
		if got[i].whole == want[i].whole {
			equal++
		}
	}
	if equal == counted {
		return passed
	}
	return verdict{score: total.over(counted), reason: fmt.Sprintf("%d of %d items match; the output has %d and the reference %d", equal, counted, len(got), len(want))}
}

// pairUp reorders two lists so that partners stand at the same index: first the
// items that are equal, and then those that are most alike.
func pairUp(got, want []record) {
	if len(got) > len(want) {
		got, want = want, got
	}
	moveEqualFirst(want, got)
	equal := moveEqualFirst(got, want)
	for i := equal; i < min(len(got), equal+maxPartlyRight); i++ {
		closest, most := i, 0
		for j := i; j < min(len(want), equal+maxPartlyRight); j++ {
			if same, _ := got[i].shared(want[j]); same > most {
				closest, most = j, same
			}
		}
		want[i], want[closest] = want[closest], want[i]
	}
	byText := func(a, b record) int { return strings.Compare(a.whole, b.whole) }
	slices.SortFunc(got[:equal], byText)
	slices.SortFunc(want[:equal], byText)
}

// moveEqualFirst moves to the front the items that have an equal of their own
// among others, and counts them.
func moveEqualFirst(items, others []record) (count int) {
	free := make(map[string]int, len(others))
	for _, other := range others {
		free[other.whole]++
	}
	for i, item := range items {
		if free[item.whole] > 0 {
			free[item.whole]--
			items[count], items[i] = items[i], items[count]
			count++
		}
	}
	return count
}
