package evaluation_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"sahayak/internal/evaluation"
)

const mixedSuite = `name: Replies
evaluators:
  - {type: exact_match}
  - {type: contains, needle: a}
  - {type: contains, needle: b}
  - {type: valid_json}
  - {type: trajectory_match, match_mode: subset}
thresholds: {exact_match: 0.5, contains: 0.6667, trajectory_subset_match: 0}
cases:
  - {id: same, output: ab, reference: ab}
  - {id: "two\nlines", output: ab, reference: c}
  - {output: a}
  - {id: empty}
`

func TestTheReportIsPrinted(t *testing.T) {
	const want = `Replies

EVALUATOR                N  PASSED  SKIPPED  MEAN     THRESHOLD  GATE
exact_match              2  1       2        0.500    0.500      PASS
contains                 3  3       1        1.000    0.6667     PASS
contains#2               3  2       1        0.66667  0.6667     FAIL
valid_json               3  0       1        0.000    -          -
trajectory_subset_match  0  0       4        -        0.000      FAIL

exact_match failed 1 of 2:
  "two\nlines": got "ab", want "c"

contains#2 failed 1 of 3:
  cases[2]: "b" is missing from "a"

valid_json failed 3 of 3:
  same: the output is not JSON: "ab"
  "two\nlines": the output is not JSON: "ab"
  cases[2]: the output is not JSON: "a"

FAIL contains#2: the mean 0.66667 is below 0.6667
FAIL trajectory_subset_match: no case was scored, so its threshold is not met
`
	var printed strings.Builder
	report := score(t, "a.yaml", mixedSuite)
	if err := report.Print(&printed); err != nil || printed.String() != want || report.Passed {
		t.Errorf("%v, passed %v:\n%s", err, report.Passed, &printed)
	}
	if got := readJUnit(t, report); got.Tests != 24 || got.Failures != 3 || got.Skipped != 9 {
		t.Errorf("JUnit: %+v", got)
	}
}

func TestAnEvaluatorWithoutAThresholdFailsNothing(t *testing.T) {
	if report := score(t, "a.yaml", oneCase); !report.Passed || report.Evaluators[0].Gate != evaluation.NoGate || readJUnit(t, report).Failures > 0 {
		t.Errorf("%+v", report)
	}
}

func TestAMeanMeetsItsThresholdExactly(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		// Ten or a hundred scores in tenths have a mean that a decimal says exactly.
		n := rapid.SampledFrom([]int{10, 100}).Draw(r, "n")
		var cases []string
		total := 0
		for _, tenths := range rapid.SliceOfN(rapid.IntRange(0, 9), n, n).Draw(r, "scores") {
			total += tenths
			cases = append(cases, `{"reference": "aaaaaaaaaa", "output": "`+strings.Repeat("a", tenths)+`"}`)
		}
		mean := fmt.Sprintf("0.%03d", total*100/n)
		for threshold, want := range map[string]bool{mean: true, mean + "000000000001": false} {
			suite := fmt.Sprintf(`{"evaluators": [{"type": "levenshtein_similarity"}], "thresholds": {"levenshtein_similarity": %s}, "cases": [%s]}`, threshold, strings.Join(cases, ","))
			if report := score(t, "a.json", suite); report.Passed != want {
				r.Fatalf("the mean %v against %s: passed is %v", *report.Evaluators[0].Mean, threshold, report.Passed)
			}
		}
	})
}

type junit struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Skipped  int `xml:"skipped,attr"`
}

// readJUnit checks that the file is XML, and fails when the report does.
func readJUnit(t *testing.T, report *evaluation.Report) (file junit) {
	t.Helper()
	var written bytes.Buffer
	if err := report.WriteJUnit(&written); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal(written.Bytes(), &file); err != nil || (file.Failures == 0) != report.Passed {
		t.Fatalf("%v in %s", err, &written)
	}
	return file
}

func TestJUnitHoldsAnyText(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		text, _ := json.Marshal(rapid.String().Draw(r, "text") + "]]><&\"\x00\x1b\uffff")
		suite := fmt.Sprintf(`{"name": %s, "evaluators": [{"type": "valid_json"}], "thresholds": {"valid_json": 1}, "cases": [{"id": %[1]s, "output": %[1]s}]}`, text)
		if got := readJUnit(t, score(t, "a.json", suite)); got.Failures != 2 {
			r.Fatalf("%+v", got)
		}
	})
}

// generated returns a suite in which each evaluator has work: a third each of
// text, JSON and trajectories, with some failures.
func generated(cases int, asYAML bool) []byte {
	const evaluators = `[{"type": "exact_match"}, {"type": "canonical_json_match"}, {"type": "valid_json"}, {"type": "levenshtein_similarity"}, ` +
		`{"type": "contains", "needle": "order"}, {"type": "required_json_keys", "keys": ["order"]}, {"type": "json_match"}, ` +
		`{"type": "trajectory_match", "match_mode": "unordered"}]`
	shapes := []string{
		`{"id": "c%d", "output": "Your order %d ships today.", "reference": "Order %d is shipped.", "trajectory": null}`,
		`{"id": "c%d", "output": "{\"order\":%d,\"n\":1}", "reference": "{\"n\":1.0,\"order\":%d}"}`,
		`{"id": "c%d", "trajectory": [{"role": "assistant", "tool_calls": [{"name": "find", "arguments": "{\"id\":%d}"}]}], ` +
			`"reference_trajectory": [{"role": "assistant", "tool_calls": [{"name": "find", "arguments": "{\"id\":%d}"}]}]}`,
	}
	start, between, end := `{"evaluators": `+evaluators+`, "cases": [`, ",\n", "]}"
	if asYAML {
		start, between, end = "evaluators: "+evaluators+"\ncases:\n- ", "\n- ", "\n"
		shapes[0] = "id: c%d\n  output: Your order %d ships today. # a comment\n  reference: Order %d is shipped.\n  trajectory:"
	}
	written := make([]string, cases)
	for i := range written {
		written[i] = fmt.Sprintf(shapes[i%len(shapes)], i, i, i-i%10/9)
	}
	return []byte(start + strings.Join(written, between) + end)
}

// BenchmarkSuite reads, scores and prints 10,000 and 100,000 cases in turns, and
// reports how many times as long the larger suite takes.
func BenchmarkSuite(b *testing.B) {
	for _, name := range []string{"suite.json", "suite.yaml"} {
		b.Run(name, func(b *testing.B) {
			sources := []string{string(generated(10_000, name == "suite.yaml")), string(generated(100_000, name == "suite.yaml"))}
			var took [2]time.Duration
			for b.Loop() {
				for i, source := range sources {
					runtime.GC()
					began := time.Now()
					if err := score(b, name, source).Print(io.Discard); err != nil {
						b.Fatal(err)
					}
					took[i] += time.Since(began)
				}
			}
			b.ReportMetric(took[0].Seconds()*1000/float64(b.N), "ms/10k")
			b.ReportMetric(took[1].Seconds()*1000/float64(b.N), "ms/100k")
			b.ReportMetric(float64(took[1])/float64(took[0]), "ratio")
		})
	}
}
