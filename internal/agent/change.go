package agent

import (
	"reflect"
	"time"

	"sahayak/internal/policy"
)

// Change is one item that differs between two versions. Before is nil for an
// item that was added, and After for one that was removed.
type Change struct {
	Kind   Kind   `json:"kind" enum:"settings,intent,faq,tool,policy"`
	Key    string `json:"key"`
	Before any    `json:"before,omitempty"`
	After  any    `json:"after,omitempty"`
}

// Revision says who made a version, and why.
type Revision struct {
	Version   int       `json:"version"`
	Author    string    `json:"author"`
	Summary   string    `json:"summary"`
	CreatedAt time.Time `json:"createdAt"`
}

// PolicyVersion is the policy as a revision left it.
type PolicyVersion struct {
	Revision
	Policy policy.Definition `json:"policy"`
}

// Diff lists what it takes to turn before into after.
func Diff(before, after *Definition) []Change {
	var changes []Change
	switch {
	case before.Version == 0:
		changes = append(changes, Change{Kind: KindSettings, After: after.Settings})
	case !reflect.DeepEqual(before.Settings, after.Settings):
		changes = append(changes, Change{Kind: KindSettings, Before: before.Settings, After: after.Settings})
	}
	if !reflect.DeepEqual(before.Policy, after.Policy) {
		changes = append(changes, Change{Kind: KindPolicy, Before: before.Policy, After: after.Policy})
	}
	changes = append(changes, Intents.diff(before, after)...)
	changes = append(changes, FAQs.diff(before, after)...)
	return append(changes, Tools.diff(before, after)...)
}

func (p Part[T]) diff(before, after *Definition) []Change {
	var changes []Change
	old, current := *p.List(before), *p.List(after)
	for len(old) > 0 || len(current) > 0 {
		switch {
		case len(old) == 0 || len(current) > 0 && p.Key(current[0]) < p.Key(old[0]):
			changes = append(changes, Change{Kind: p.Kind, Key: p.Key(current[0]), After: current[0]})
			current = current[1:]
		case len(current) == 0 || p.Key(old[0]) < p.Key(current[0]):
			changes = append(changes, Change{Kind: p.Kind, Key: p.Key(old[0]), Before: old[0]})
			old = old[1:]
		default:
			if !reflect.DeepEqual(&old[0], &current[0]) {
				changes = append(changes, Change{Kind: p.Kind, Key: p.Key(old[0]), Before: old[0], After: current[0]})
			}
			old, current = old[1:], current[1:]
		}
	}
	return changes
}
