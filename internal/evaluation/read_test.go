package evaluation_test

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"sahayak/internal/evaluation"
	"sahayak/internal/fault"
)

func read(name, source string) (*evaluation.Suite, error) {
	return evaluation.Read(name, strings.NewReader(source), evaluation.MaxCases)
}

func score(t testing.TB, name, source string) *evaluation.Report {
	t.Helper()
	suite, err := read(name, source)
	if err != nil {
		t.Fatal(err)
	}
	report, err := suite.Score(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return report
}

const (
	validHead = "evaluators: [{type: valid_json}, {type: reply_match}]\ncases:\n  - {id: a, output: x}\n"
	oneCase   = "cases: [{output: x}]\nevaluators:\n  - type: valid_json\n"
)

var wrongSuites = map[string]string{
	"":                                   "the file is empty",
	"- a\n":                              "suite: must be an object (line 1)",
	"evaluators: [{type: valid_json}]\n": "cases: needs at least one case (line 1)",
	"cases: [{}]\nevaluators: []\n":      "evaluators: needs at least one evaluator (line 2)",

	validHead + "  - {id: a}\n":                                                                                  `cases[1].id: "a" is already the id of cases[0] (line 4)`,
	validHead + "  - output: x\n    refrence: y\n":                                                               "cases[1].refrence: is not a known key; the keys here are id, output, reference,… (line 5)",
	validHead + "  - messages: [hi, 1042]\n":                                                                     "cases[1].messages[1]: must be text, in quotes (line 4)",
	validHead + "  - {output: 42}\n":                                                                             "cases[1].output: must be text, in quotes (line 4)",
	validHead + "  - trajectory:\n    - {role: user}\n    - {content: x}\n":                                      "cases[1].trajectory[1]: needs a role (line 6)",
	validHead + "  - trajectory: [{role: a, tool_calls: [{}]}]\n":                                                "cases[1].trajectory[0].tool_calls[0]: needs a name (line 4)",
	validHead + "  - {output: x, messages: [hi]}\n":                                                              "cases[1]: has messages, so… (line 4)",
	validHead + "  - {messages: []}\n":                                                                           "cases[1].messages: must start with… (line 4)",
	validHead + "  - {language: hindi}\n":                                                                        "cases[1]: needs messages… (line 4)",
	validHead + "  - {language: tamil, messages: [hi]}\n":                                                        "cases[1].language: must be one of english,… (line 4)",
	validHead + "  - messages:\n    - hi\n    - {say: hi, intnet: x}\n":                                          "cases[1].messages[1].intnet: is not a known key; the keys here are say,… (line 6)",
	validHead + "  - messages:\n    - hi\n    - {say: hi, resolve: true}\n":                                      "cases[1].messages[1]: needs exactly one of… (line 6)",
	validHead + "  - messages:\n    - hi\n    - {has: [x]}\n":                                                    "cases[1].messages[1]: needs exactly one of… (line 6)",
	validHead + "  - messages:\n    - hi\n    - {resolve: true, has: [x]}\n":                                     "cases[1].messages[1]: gets no reply… (line 6)",
	validHead + "  - messages:\n    - {say: hi, tickets: many}\n":                                                "cases[1].messages[0].tickets: must be a whole number (line 5)",
	validHead + "  - messages:\n    - {say: hi, intent: greeting}\n":                                             "cases[1].messages[0]: expects what only intent_match checks… (line 5)",
	validHead + "# a comment\r\n\r\nthresholds:\r\n  exact_match: 1\r\n":                                         "thresholds.exact_match: names no evaluator of this suite, which has valid_json, reply_match (line 7)",
	validHead + "thresholds: {valid_json: 80}\n":                                                                 "thresholds.valid_json: must be a number from 0 to 1 (line 4)",
	validHead + "thresholds:\n  valid_json:\n":                                                                   "thresholds.valid_json: must be a number from 0 to 1 (line 5)",
	validHead + "  - {id: b\n":                                                                                   "line 4: not valid YAML…",
	validHead + "  - {id: \xff}\n":                                                                               "line 4: not valid YAML…UTF-8 octet",
	validHead + "  - *other\n":                                                                                   "line 4: not valid YAML: unknown anchor 'other'",
	validHead + "  - &self [*self]\n":                                                                            "line 4: values are nested more than 100 deep",
	validHead + "  - " + strings.Repeat("[", 5000) + strings.Repeat("]", 5000):                                   "line 4: values are nested more than 100 deep",
	validHead + "  " + strings.Repeat("- ", 5000):                                                                "line 4: values are nested more than 100 deep",
	validHead + "---\nname: b\n":                                                                                 "line 4: a second document",
	oneCase + "  - type: exact\n":                                                                                "evaluators[1].type: must be one of action_match,… (line 4)",
	oneCase + "  - needle: x\n":                                                                                  "evaluators[1]: needs a type (line 4)",
	oneCase + "  - type: contains\n":                                                                             "evaluators[1]: needs needle (line 4)",
	oneCase + "    needle: x\n":                                                                                  "evaluators[0].needle: is not an option of valid_json (line 4)",
	oneCase + "  - {type: required_json_keys, keys: []}\n":                                                       "evaluators[1]: needs keys (line 4)",
	oneCase + "  - {type: levenshtein_similarity, threshold: 2}\n":                                               "evaluators[1].threshold: must be a number from 0 to 1 (line 4)",
	oneCase + "  - {type: json_match, aggregator: any}\n":                                                        `evaluators[1].aggregator: must be one of average, all, not "any" (line 4)`,
	oneCase + "  - {type: trajectory_match}\n":                                                                   "evaluators[1]: needs match_mode (line 4)",
	oneCase + strings.Repeat("  - type: valid_json\n", 32):                                                       "evaluators[32]: a suite has at most 32 evaluators (line 35)",
	oneCase + "  - type: trajectory_match\n    match_mode: strict\n    overrides:\n      a.b: {type: on_keys}\n": "evaluators[1].overrides.a.b: needs the type mode… (line 7)",

	"{\"cases\": [\n{},\n{\"output\": \"a\" \"id\": 1}]}":                          "cases[1]: is not valid JSON… (line 3)",
	"{\"cases\": [{}],\n\"cases\": []}":                                            "cases: is given twice (line 2)",
	"{\"cases\": [{\"trajectory\": [{\"tool_calls\": [\n{\"arguments\": {}}]}]}]}": "cases[0].trajectory[0].tool_calls[0].arguments: must be text, in quotes (line 2)",
	"{\"cases\": " + strings.Repeat("[", 50_000):                                   "cases[0]: …(line 1)",
	"{\"evaluators\": [{\"type\": \"valid_json\"}], \"cases\": [\n{\"trajectory\": [{\"role\": \"a\", \"tool_calls\": [" +
		strings.Repeat(`{"name": "a"},`, 1000) + `{"name": "a"}]}]}]}`: "cases[0].trajectory: has 1001 tool calls, and the limit is 1000 (line 2)",
}

func nameFor(source string) string {
	if strings.HasPrefix(source, "{") {
		return "suite.json"
	}
	return "suite.yaml"
}

func TestAWrongSuiteHasItsPlaceNamed(t *testing.T) {
	for source, want := range wrongSuites {
		start, end, _ := strings.Cut(want, "…")
		_, err := read(nameFor(source), source)
		if !fault.Is(err, fault.CodeInvalid) || !strings.HasPrefix(err.Error(), start) || !strings.HasSuffix(err.Error(), end) {
			t.Errorf("%.200q:\n got %.300v\nwant %s", source, err, want)
		}
	}
}

func TestInputPastALimitIsRefused(t *testing.T) {
	if _, err := evaluation.Read("a.json", strings.NewReader(`{"cases": [{}, {}, {}]}`), 2); err == nil || !strings.Contains(err.Error(), "at most 2 cases") {
		t.Errorf("three cases: %v", err)
	}
	if _, err := read("a.yaml", strings.Repeat("#", 33<<20)); !fault.Is(err, fault.CodeTooLarge) {
		t.Errorf("33 MiB of YAML: %v", err)
	}
	bomb := []byte("a0: &a0 " + strings.Repeat("x", 100_000) + "\n")
	for i := range 6 {
		bomb = fmt.Appendf(bomb, "a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 10))
	}
	if _, err := read("a.yaml", string(bomb)); err == nil || !strings.Contains(err.Error(), "aliases") {
		t.Errorf("aliases of aliases: %v", err)
	}
}

func TestEveryFormOfASuiteScoresAlike(t *testing.T) {
	const asJSON = `{"name": "नमस्ते", "evaluators": [{"type": "exact_match"}], "thresholds": {"exact_match": 0.5}, "cases": [
		{"output": "a\nb\n", "reference": "a\nb\n"}, {"output": "0123", "reference": "0123"}, {"output": "x", "reference": null}]}`
	const asYAML = "%YAML 1.2\n---\nname: नमस्ते # a comment\nevaluators:\n- type: exact_match\nthresholds: {exact_match: .5}\ncases:\n" +
		"- output: |\n    a\n    b\n  reference: \"a\\nb\\n\"\n- {output: &id 0123, reference: *id}\n- output: x\n  reference:\n"
	want := score(t, "a.json", asJSON)
	if s := want.Evaluators[0]; s.Passed != 2 || s.Skipped != 1 {
		t.Fatalf("%+v", s)
	}
	for name, source := range map[string]string{"a.json": asJSON, "a.YML": asYAML} {
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(source)
		for _, form := range []string{source, "\ufeff" + source, strings.ReplaceAll(source, "\n", "\r\n"), wide} {
			if diff := cmp.Diff(want, score(t, name, form)); diff != "" {
				t.Errorf("%q: %s", form, diff)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for source := range wrongSuites {
		if len(source) < 500 {
			f.Add([]byte(source), nameFor(source) == "suite.yaml")
		}
	}
	f.Add(generated(2, false), false)
	f.Add(generated(2, true), true)
	f.Fuzz(func(t *testing.T, source []byte, isYAML bool) {
		name := "suite.json"
		if isYAML {
			name = "suite.yaml"
		}
		var report *evaluation.Report
		suite, err := evaluation.Read(name, bytes.NewReader(source), 100)
		if err == nil {
			report, err = suite.Score(t.Context())
		}
		if err != nil {
			if !fault.Is(err, fault.CodeInvalid) || !strings.Contains(err.Error(), "line ") && err.Error() != "the file is empty" {
				t.Fatalf("an error without a place: %v", err)
			}
			return
		}
		if err := report.Print(io.Discard); err != nil {
			t.Fatal(err)
		}
		readJUnit(t, report)
	})
}
