package evaluation

import (
	"cmp"
	"slices"
	"strings"
)

// call is a tool call with its arguments reduced to what its rule compares.
type call struct {
	ToolCall
	mode      string
	arguments record
}

func (e *Evaluator) callsOf(messages ...Message) (calls []call) {
	for _, message := range messages {
		for _, made := range message.ToolCalls {
			rule, overridden := e.Overrides[made.Name]
			if !overridden {
				rule.Mode = e.ToolArgsMatchMode
			}
			calls = append(calls, call{made, rule.Mode, rule.reduce(made.Arguments)})
		}
	}
	return calls
}

// reduce leaves arguments that are not JSON as text, which only the same text equals.
func (r ArgumentsRule) reduce(arguments string) record {
	if r.Mode == "ignore" {
		return record{}
	}
	value, ok := parse(cmp.Or(strings.TrimSpace(arguments), "{}"))
	if !ok {
		return record{whole: "text " + arguments}
	}
	if _, isObject := value.(map[string]any); !isObject || r.Paths == nil {
		return recordOf(value, nil)
	}
	picked := make([]any, len(r.Paths))
	for i, path := range r.Paths {
		picked[i] = value
		for key := range strings.SplitSeq(path, ".") {
			object, _ := picked[i].(map[string]any)
			picked[i] = object[key]
		}
	}
	return record{whole: "paths " + canonical(picked)}
}

// meets reports whether a call that was made counts as one of the reference.
func (c *call) meets(want *call) bool {
	switch {
	case c.Name != want.Name:
		return false
	case c.mode == "subset":
		return c.arguments.within(want.arguments)
	case c.mode == "superset":
		return want.arguments.within(c.arguments)
	}
	return c.arguments.whole == want.arguments.whole
}

func (c *call) String() string { return excerpt(c.Name) + " with " + excerpt(c.Arguments) }

func matchTrajectories(e *Evaluator, c *Case) verdict {
	switch {
	case c.Trajectory == nil:
		return skipped("no trajectory")
	case c.ReferenceTrajectory == nil:
		return skipped("no reference_trajectory")
	case e.MatchMode == "strict":
		return matchInOrder(e, c.Trajectory, c.ReferenceTrajectory)
	}
	got, want := e.callsOf(c.Trajectory...), e.callsOf(c.ReferenceTrajectory...)
	if e.MatchMode != "subset" {
		if i := firstUnmatched(len(want), len(got), func(i, j int) bool { return got[j].meets(&want[i]) }); i >= 0 {
			return failed("no call matches the reference's %v", &want[i])
		}
	}
	if e.MatchMode != "superset" {
		if i := firstUnmatched(len(got), len(want), func(i, j int) bool { return got[i].meets(&want[j]) }); i >= 0 {
			return failed("the call of %v is not in the reference", &got[i])
		}
	}
	return passed
}

func matchInOrder(e *Evaluator, messages, reference []Message) verdict {
	if len(messages) != len(reference) {
		return failed("the trajectory has %d messages, want %d", len(messages), len(reference))
	}
	for i, message := range messages {
		got, want := e.callsOf(message), e.callsOf(reference[i])
		switch {
		case message.Role != reference[i].Role:
			return failed("trajectory[%d] has the role %s, want %s", i, excerpt(message.Role), excerpt(reference[i].Role))
		case len(got) != len(want):
			return failed("trajectory[%d] has %d tool calls, want %d", i, len(got), len(want))
		}
		for j := range got {
			if !got[j].meets(&want[j]) {
				return failed("trajectory[%d] calls %v, want %v", i, &got[j], &want[j])
			}
		}
	}
	return passed
}

// firstUnmatched gives each of the left items a right one of its own that fits,
// and returns the first for which there is none, or -1. An item may move an
// earlier one on to another partner, so the order of the items does not matter.
func firstUnmatched(left, right int, fits func(i, j int) bool) int {
	partners, holder := make([][]int, left), slices.Repeat([]int{-1}, right)
	tried := make([]bool, right)
	var seat func(i int) bool
	seat = func(i int) bool {
		if free := slices.IndexFunc(partners[i], func(j int) bool { return holder[j] < 0 }); free >= 0 {
			holder[partners[i][free]] = i
			return true
		}
		for _, j := range partners[i] {
			if !tried[j] {
				if tried[j] = true; seat(holder[j]) {
					holder[j] = i
					return true
				}
			}
		}
		return false
	}
	for i := range left {
		for j := range right {
			if fits(i, j) {
				partners[i] = append(partners[i], j)
			}
		}
		if clear(tried); !seat(i) {
			return i
		}
	}
	return -1
}
