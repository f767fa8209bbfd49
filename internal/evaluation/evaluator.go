package evaluation

import (
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strings"
)

// Evaluator is one check and its options. Each type takes only its own.
type Evaluator struct {
	Type string `json:"type" required:"true" enum:"exact_match,canonical_json_match,valid_json,levenshtein_similarity,contains,required_json_keys,json_match,trajectory_match"`

	Threshold *float64 `json:"threshold,omitempty" doc:"For levenshtein_similarity: the score at which a case passes."`
	Needle    string   `json:"needle,omitempty" doc:"For contains."`
	Keys      []string `json:"keys,omitempty" doc:"For required_json_keys."`

	ExcludeKeys   []string `json:"exclude_keys,omitempty" doc:"For json_match."`
	Aggregator    string   `json:"aggregator,omitempty" enum:"average,all" doc:"For json_match."`
	ListMatchMode string   `json:"list_match_mode,omitempty" enum:"same_elements,subset,superset,ordered" doc:"For json_match."`

	MatchMode         string                   `json:"match_mode,omitempty" enum:"strict,unordered,subset,superset" doc:"For trajectory_match."`
	ToolArgsMatchMode string                   `json:"tool_args_match_mode,omitempty" enum:"exact,ignore,subset,superset" doc:"For trajectory_match."`
	Overrides         map[string]ArgumentsRule `json:"overrides,omitempty" doc:"For trajectory_match, by tool."`
}

// ArgumentsRule says how one tool's arguments are compared.
type ArgumentsRule struct {
	Type  string   `json:"type" required:"true" enum:"mode,on_keys"`
	Mode  string   `json:"mode,omitempty" enum:"exact,ignore,subset,superset"`
	Paths []string `json:"paths,omitempty" doc:"Dotted."`
}

// The types of evaluator that other code must name.
const (
	trajectoryMatch = "trajectory_match"
	intentMatch     = "intent_match"
	actionMatch     = "action_match"
	replyMatch      = "reply_match"
	ticketMatch     = "ticket_match"
)

// kind is a type of evaluator.
type kind struct {
	score              func(*Evaluator, *Case) verdict
	required, optional []string
}

var kinds = map[string]kind{
	"exact_match":            {score: ofBoth(exactMatch)},
	"canonical_json_match":   {score: ofBoth(canonicalMatch)},
	"valid_json":             {score: ofOutput(validJSON)},
	"levenshtein_similarity": {score: ofBoth(similarity), optional: []string{"threshold"}},
	"contains":               {score: ofOutput(contains), required: []string{"needle"}},
	"required_json_keys":     {score: ofOutput(requiredKeys), required: []string{"keys"}},
	"json_match":             {score: ofBoth(jsonMatch), optional: []string{"exclude_keys", "aggregator", "list_match_mode"}},
	trajectoryMatch:          {score: matchTrajectories, required: []string{"match_mode"}, optional: []string{"tool_args_match_mode", "overrides"}},
	intentMatch:              {score: ofTurns((*findings).intent)},
	actionMatch:              {score: ofTurns((*findings).action)},
	replyMatch:               {score: ofTurns((*findings).reply)},
	ticketMatch:              {score: ofTurns((*findings).tickets)},
}

// code is the name under which an evaluator has its threshold.
func (e *Evaluator) code() string {
	if e.Type == trajectoryMatch {
		return "trajectory_" + e.MatchMode + "_match"
	}
	return e.Type
}

func (v *validator) evaluator(at Place, e *Evaluator) {
	v.require(e.Type != "", at, "needs a type")
	v.oneOf(at, "type", e.Type, slices.Sorted(maps.Keys(kinds)))
	kind := kinds[e.Type]
	for field, value := range reflect.ValueOf(*e).Fields() {
		switch key := keyOf(field); {
		case key == "type":
			continue
		case slices.Contains(kind.required, key):
			v.require(value.Len() > 0, at, "needs %s", key)
		case !slices.Contains(kind.optional, key):
			v.require(value.IsZero(), at.In(key), "is not an option of %s", e.Type)
		}
		if allowed := field.Tag.Get("enum"); allowed != "" {
			v.oneOf(at, keyOf(field), value.String(), strings.Split(allowed, ","))
		}
	}
	if e.Threshold != nil {
		v.fraction(at.In("threshold"), e.Threshold)
	}
	for _, tool := range slices.Sorted(maps.Keys(e.Overrides)) {
		rule, at := e.Overrides[tool], at.In("overrides", tool)
		byMode := rule.Type == "mode" && rule.Mode != "" && rule.Paths == nil
		byPaths := rule.Type == "on_keys" && rule.Mode == "" && len(rule.Paths) > 0
		v.require(byMode || byPaths, at, "needs the type mode with a mode, or the type on_keys with paths")
		v.oneOf(at, "mode", rule.Mode, []string{"exact", "ignore", "subset", "superset"})
	}
}

// verdict is what one evaluator made of one case. Scores are exact fractions, so
// that no mean misses its threshold by rounding.
type verdict struct {
	// score is nil for a case that was skipped or refused.
	score  *big.Rat
	passed bool
	reason string
	// refused means that the case is past a limit, which is a fault of the suite.
	refused bool
}

var (
	none   = big.NewRat(0, 1)
	passed = verdict{score: big.NewRat(1, 1), passed: true}
)

func failed(format string, args ...any) verdict {
	return verdict{score: none, reason: fmt.Sprintf(format, args...)}
}

func skipped(reason string) verdict { return verdict{reason: reason} }

func ofOutput(score func(e *Evaluator, output string) verdict) func(*Evaluator, *Case) verdict {
	return func(e *Evaluator, c *Case) verdict {
		if c.Output == nil {
			return skipped("no output")
		}
		return score(e, *c.Output)
	}
}

func ofBoth(score func(e *Evaluator, output, reference string) verdict) func(*Evaluator, *Case) verdict {
	return func(e *Evaluator, c *Case) verdict {
		switch {
		case c.Output == nil:
			return skipped("no output")
		case c.Reference == nil:
			return skipped("no reference")
		}
		return score(e, *c.Output, *c.Reference)
	}
}
