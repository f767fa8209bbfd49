package evaluation_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sahayak/internal/evaluation"
)

// scoreOne scores one case with an evaluator that is given as JSON.
func scoreOne(t *testing.T, evaluator string, c evaluation.Case) evaluation.Score {
	encoded, err := json.Marshal(c)
	if err != nil {
		t.Fatal(err)
	}
	return score(t, "a.json", fmt.Sprintf(`{"evaluators": [%s], "cases": [%s]}`, evaluator, encoded)).Cases[0].Scores[0]
}

func TestOutputsAreScored(t *testing.T) {
	const (
		exact     = `{"type": "exact_match"}`
		valid     = `{"type": "valid_json"}`
		canonical = `{"type": "canonical_json_match"}`
		similar   = `{"type": "levenshtein_similarity"}`
		keys      = `{"type": "required_json_keys", "keys": ["a", "b"]}`
		match     = `{"type": "json_match"}`
	)
	lists := func(mode string) string { return `{"type": "json_match", "list_match_mode": "` + mode + `"}` }
	for _, c := range []struct {
		evaluator, output, reference string
		want                         float64
	}{
		{exact, "", "", 1},
		{exact, "a ", "a", 0},
		{valid, " [1] ", "", 1},
		{valid, "{} {}", "", 0},
		{valid, "", "", 0},
		{`{"type": "contains", "needle": "TKT-"}`, "see TKT-1", "", 1},
		{`{"type": "contains", "needle": "TKT-"}`, "see tkt-1", "", 0},
		{keys, `{"a": null, "b": 1, "c": 2}`, "", 1},
		{keys, `{"a": {"b": 1}}`, "", 0},
		{keys, `["a", "b"]`, "", 0},
		{canonical, `{"a": 49, "b": ["\u0041"]}`, `{"b":["A"],"a":4.90e1}`, 1},
		{canonical, `[-0, 0.0010, 1e400]`, `[0, 1E-3, 10e+399]`, 1},
		{canonical, `9007199254740993`, `9007199254740992`, 0},
		{canonical, `[1, 2]`, `[2, 1]`, 0},
		{canonical, `"1"`, `1`, 0},
		{canonical, `-1`, `1`, 0},
		{canonical, `{"a": null}`, `{}`, 0},
		{canonical, `1]`, `1`, 0},
		{canonical, `yes`, `yes`, 0},
		{similar, "", "", 1},
		{similar, "kitten", "sitting", 4.0 / 7},
		{similar, "कमल", "कमर", 2.0 / 3},
		{similar, "", "a", 0},
		{match, `{"a": 1, "b": 2, "c": 3}`, `{"a": 1.0, "b": 0, "d": 4}`, 0.25},
		{match, `{"a": [1, 2]}`, `{"a": [2, 1]}`, 0},
		{match, `{}`, `{}`, 1},
		{match, `{}`, `[]`, 0},
		{match, `1`, `1.0`, 1},
		{`{"type": "json_match", "aggregator": "all"}`, `{"a": 1, "b": 2}`, `{"a": 1, "b": 0}`, 0},
		{`{"type": "json_match", "exclude_keys": ["b"]}`, `[{"a": 1, "b": 2}]`, `[{"a": 1}]`, 1},
		{match, `[1, 2, 2]`, `[2, 1, 2]`, 1},
		{match, `[1, 1, 2]`, `[2, 1, 2]`, 2.0 / 3},
		{match, `[{"a": 1, "b": 1}, {"a": 2, "b": 2}]`, `[{"a": 2, "b": 0}, {"a": 1, "b": 0}]`, 0.5},
		{lists("ordered"), `[1, 2, 3]`, `[1, 3, 2, 4]`, 0.25},
		{lists("subset"), `[2]`, `[1, 2]`, 1},
		{lists("subset"), `[1, 2]`, `[2]`, 0.5},
		{lists("subset"), `[]`, `[2]`, 1},
		{lists("superset"), `[1, 2]`, `[2]`, 1},
		{lists("superset"), `[2]`, `[1, 2]`, 0.5},
		{lists("superset"), `[]`, `[2]`, 0},
	} {
		got := scoreOne(t, c.evaluator, evaluation.Case{Output: &c.output, Reference: &c.reference})
		if got.Score != c.want || (got.Outcome == evaluation.Passed) != (c.want == 1) || (got.Reason == "") != (c.want == 1) {
			t.Errorf("%s of %s and %s: %+v, want %v", c.evaluator, c.output, c.reference, got, c.want)
		}
	}
}

func TestSimilarityPassesAtItsOwnThreshold(t *testing.T) {
	c := evaluation.Case{Output: new("abcdefghij"), Reference: new("abcdefgXXX")}
	for threshold, want := range map[string]evaluation.Outcome{"0.7": evaluation.Passed, "0.71": evaluation.Failed} {
		if got := scoreOne(t, `{"type": "levenshtein_similarity", "threshold": `+threshold+`}`, c); got.Outcome != want || got.Score != 0.7 {
			t.Errorf("at %s: %+v", threshold, got)
		}
	}
}

func TestSimilarityHasABoundedCost(t *testing.T) {
	long := strings.Repeat("a", 20_001)
	if got := scoreOne(t, `{"type": "levenshtein_similarity"}`, evaluation.Case{Output: new(long + "x" + long), Reference: new(long + long)}); got.Score < 0.9999 {
		t.Errorf("one edit in long texts: %v", got.Score)
	}
	suite, err := read("a.json", fmt.Sprintf(`{"evaluators": [{"type": "levenshtein_similarity"}], "cases": [{"output": %q, "reference": %q}]}`, long, strings.ToUpper(long)))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := suite.Score(t.Context()); err == nil || !strings.HasPrefix(err.Error(), "cases[0]: is too long") {
		t.Errorf("long texts that differ throughout: %v", err)
	}
}

func TestSimilarityAgreesWithThePlainTable(t *testing.T) {
	text := rapid.Custom(func(r *rapid.T) []rune {
		length := rapid.IntRange(1, 200).Draw(r, "length")
		return rapid.SliceOfN(rapid.SampledFrom([]rune("abक😀")), length, length).Draw(r, "text")
	})
	rapid.Check(t, func(r *rapid.T) {
		a, b := text.Draw(r, "a"), text.Draw(r, "b")
		row := make([]int, len(b)+1)
		for j := range row {
			row[j] = j
		}
		for i := range a {
			above := slices.Clone(row)
			row[0] = i + 1
			for j := range b {
				if row[j+1] = min(above[j], above[j+1], row[j]) + 1; a[i] == b[j] {
					row[j+1] = above[j]
				}
			}
		}
		got := scoreOne(t, `{"type": "levenshtein_similarity"}`, evaluation.Case{Output: new(string(a)), Reference: new(string(b))})
		if want := 1 - float64(row[len(b)])/float64(max(len(a), len(b))); math.Abs(got.Score-want) > 1e-12 {
			r.Fatalf("got %v, want %v", got.Score, want)
		}
	})
}

// trajectory has a message for each call, which is a name and perhaps arguments.
func trajectory(calls ...string) []evaluation.Message {
	messages := []evaluation.Message{}
	for _, call := range calls {
		name, arguments, _ := strings.Cut(call, " ")
		messages = append(messages, evaluation.Message{Role: "assistant", Content: call, ToolCalls: []evaluation.ToolCall{{Name: name, Arguments: arguments}}})
	}
	return messages
}

func TestTrajectoriesAreMatched(t *testing.T) {
	const (
		onKeys  = `, "overrides": {"a": {"type": "on_keys", "paths": ["order.id"]}}`
		ignoreA = `, "overrides": {"a": {"type": "mode", "mode": "ignore"}}`
		all     = "strict unordered subset superset"
	)
	args := func(mode string) string { return `, "tool_args_match_mode": "` + mode + `"` }
	for _, c := range []struct {
		options   string
		got, want []evaluation.Message
		passes    string
	}{
		{"", trajectory(`a {"n": 49}`, "b"), trajectory(`a {"n":49.0}`, "b {}"), all},
		{"", trajectory(), trajectory(), all},
		{"", trajectory("b", "a"), trajectory("a", "b"), "unordered subset superset"},
		{"", trajectory("a"), trajectory("a", "a"), "subset"},
		{"", trajectory("a", "b"), trajectory("a"), "superset"},
		{"", []evaluation.Message{{Role: "user"}}, []evaluation.Message{{Role: "assistant"}}, "unordered subset superset"},
		{"", trajectory(`a {"n": 1}`), trajectory(`a {"n": 2}`), ""},
		{"", trajectory(`a {broken`), trajectory(`a {broken`), all},
		{args("subset"), trajectory(`a {broken`), trajectory(`a {"n": 1}`), ""},
		{args("ignore"), trajectory(`a {broken`), trajectory(`a {"n": 2}`), all},
		{args("subset"), trajectory(`a {"n": 1}`), trajectory(`a {"n": 1, "m": 2}`), all},
		{args("superset"), trajectory(`a {"n": 1}`), trajectory(`a {"n": 1, "m": 2}`), ""},
		// The first call fits both, and must be left to the second of the reference.
		{args("superset"), trajectory(`a {"n": 1, "m": 2}`, `a {"n": 1}`), trajectory(`a {"n": 1}`, `a {"m": 2}`), "unordered subset superset"},
		{onKeys, trajectory(`a {"order": {"id": 1}, "at": 1}`), trajectory(`a {"order": {"id": 1, "x": 0}, "at": 2}`), all},
		{onKeys, trajectory(`a {"order": 1}`), trajectory(`a {"order": {"id": 1}}`), ""},
		{ignoreA, trajectory(`a {"n": 1}`), trajectory(`a {"n": 2}`), all},
		{ignoreA, trajectory(`b {"n": 1}`), trajectory(`b {"n": 2}`), ""},
	} {
		var passes []string
		for mode := range strings.FieldsSeq(all) {
			evaluator := `{"type": "trajectory_match", "match_mode": "` + mode + `"` + c.options + "}"
			if scoreOne(t, evaluator, evaluation.Case{Trajectory: c.got, ReferenceTrajectory: c.want}).Outcome == evaluation.Passed {
				passes = append(passes, mode)
			}
		}
		if got := strings.Join(passes, " "); got != c.passes {
			t.Errorf("%v against %v with %q passes %q, want %q", c.got, c.want, c.options, got, c.passes)
		}
	}
}

func TestMatchingAgreesWithTryingEveryAssignment(t *testing.T) {
	// A call's arguments are a set of four keys, held as bits.
	calls := func(sets []int) []evaluation.Message {
		var written []string
		for _, set := range sets {
			arguments := map[int]bool{}
			for bit := range 4 {
				if set>>bit&1 == 1 {
					arguments[bit] = true
				}
			}
			encoded, _ := json.Marshal(arguments)
			written = append(written, "a "+string(encoded))
		}
		return trajectory(written...)
	}
	var assignable func(got, want []int) bool
	assignable = func(got, want []int) bool {
		for i := 0; i < len(got) && len(want) > 0; i++ {
			if got[i]&want[0] == want[0] && assignable(slices.Delete(slices.Clone(got), i, i+1), want[1:]) {
				return true
			}
		}
		return len(want) == 0
	}
	rapid.Check(t, func(r *rapid.T) {
		got := rapid.SliceOfN(rapid.IntRange(0, 15), 3, 6).Draw(r, "got")
		want := rapid.SliceOfN(rapid.IntRange(0, 15), 2, 5).Draw(r, "want")
		score := scoreOne(t, `{"type": "trajectory_match", "match_mode": "superset", "tool_args_match_mode": "superset"}`,
			evaluation.Case{Trajectory: calls(got), ReferenceTrajectory: calls(want)})
		if (score.Outcome == evaluation.Passed) != assignable(got, want) {
			r.Fatalf("%+v", score)
		}
	})
}

func TestAShuffledListHasTheSameElements(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		items := rapid.SliceOf(rapid.MapOf(rapid.SampledFrom([]string{"a", "b"}), rapid.IntRange(0, 2))).Draw(r, "items")
		output, _ := json.Marshal(items)
		reference, _ := json.Marshal(append([]map[string]int{}, rapid.Permutation(items).Draw(r, "shuffled")...))
		if got := scoreOne(t, `{"type": "json_match"}`, evaluation.Case{Output: new(string(output)), Reference: new(string(reference))}); got.Score != 1 {
			r.Fatalf("%+v", got)
		}
	})
}
