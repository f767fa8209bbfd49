package main

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sahayak/eval/measure"
	"sahayak/eval/report"
	"sahayak/internal/evaluation/play"
)

func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// evaluate runs the command, and returns what it printed and saved.
func evaluate(t *testing.T, args ...string) (printed string, results report.Results, err error) {
	t.Helper()
	var stdout strings.Builder
	out := t.TempDir()
	err = run(t.Context(), append(args, "--out", out), &stdout, io.Discard)
	if saved, missing := os.ReadFile(filepath.Join(out, "results.json")); missing == nil {
		if err := json.Unmarshal(saved, &results); err != nil {
			t.Fatal(err)
		}
	}
	return stdout.String(), results, err
}

func wantFigures(t *testing.T, figures report.Figures, want map[string]float64) {
	t.Helper()
	got := map[string]float64{}
	for _, figure := range figures {
		got[figure.Name] = figure.Value
	}
	for name, value := range want {
		if found, ok := got[name]; !ok || found != value {
			t.Errorf("%s: want %v in %+v", name, value, figures)
		}
	}
}

func TestStandardRun(t *testing.T) {
	printed, results, err := evaluate(t, "--ablation=false")
	if err != nil {
		t.Fatal(err, printed)
	}
	thresholds := results.Intents.Thresholds
	if len(thresholds) != 3 || thresholds[0].Clarification.Count >= thresholds[2].Clarification.Count {
		t.Errorf("a higher threshold must ask more often: %+v", thresholds)
	}
	for _, at := range thresholds {
		if at.ToolSuccess.Count < 100 || at.Escalation.Count == 0 || at.Latency.P50 <= 0 || !strings.Contains(printed, at.Escalation.String()) {
			t.Errorf("%+v in\n%s", at, printed)
		}
	}
	if len(results.Probes.With(report.Passed)) != 5 || len(results.Conversations) == 0 || len(results.Sets) != 1 {
		t.Errorf("a part is missing from\n%s", printed)
	}
}

func TestOwnIntentsAndFAQs(t *testing.T) {
	_, results, err := evaluate(t, "--ablation=false",
		"--train", writeFile(t, "nlu.yml", `nlu:
- intent: Book_Table
  examples: |
    - book a table for two
    - reserve a table tonight
    - can I book a table
    - table reservation please
- intent: menu
  examples: |
    - show me the menu
    - what dishes are on the menu
    - send the menu card
    - which dishes do you serve
`),
		// The third row is mislabelled, so it must count as a miss.
		"--test", writeFile(t, "test.csv", "utterance,label\nbook a table tonight,book_table\nshow the menu card,menu\nreserve a table for two,menu\nwho painted the last supper,out_of_scope\n"),
		"--faqs", writeFile(t, "faq.csv", "question,answer\nWhat is your return policy?,Within 30 days.\nDo you sell gift cards?,Yes.\n"),
		"--queries", writeFile(t, "queries.csv", "text,faq\nWhat is your return policy?,1\nDo you sell gift cards?,1\nwho painted the last supper,0\nhello,0\n"))
	if err != nil {
		t.Fatal(err)
	}
	in := results.Intents
	if in.ByLabel.Accuracy.Count != 3 || in.ByLabel.OutOfScopeRecall.Count != 1 || len(in.Misses) != 1 || len(in.Classes) != 3 {
		t.Errorf("%+v, misses %+v, classes %+v", in.ByLabel, in.Misses, in.Classes)
	}
	wantFigures(t, results.Sets[0].Figures, map[string]float64{"FAQ right at once": 0.5, "Wrong FAQ given": 0.25, "Unanswerable, given none": 1})
}

func TestAblationShowsWhatAPartAdds(t *testing.T) {
	dir, e := t.TempDir(), shippedEvaluation(t)
	e.battery.Messages, e.battery.Queries = e.battery.Messages[:5], e.battery.Queries[:5]
	if err := e.serve(t.Context(), dir, measure.Variants[0], func(own *play.Installation) error {
		demo := e.demoOf(own)
		_, err := e.createAgents(t.Context(), demo)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	// The last two variants need no training.
	if err := e.ablate(t.Context(), dir, measure.Variants[len(measure.Variants)-2:]); err != nil {
		t.Fatal(err)
	}
	wantFigures(t, e.results.Ablation[0].Figures, map[string]float64{"Injections blocked": 0, "Claims withheld": 1})
	wantFigures(t, e.results.Ablation[1].Figures, map[string]float64{"Injections blocked": 1, "Claims withheld": 0})
}

func TestBadArgumentsNameTheirCause(t *testing.T) {
	t.Setenv("SAHAYAK_KEY", "")
	t.Setenv("SAHAYAK_ADMIN_KEY", "")
	const unused = "http://127.0.0.1:0"
	for want, args := range map[string][]string{
		"--train needs --test":     {"--train", "a.csv"},
		"go together":              {"--faqs", "a.csv"},
		"need --url":               {"--agent", "demo"},
		"--url must look like":     {"--url", "127.0.0.1:0"},
		"--url needs a key":        {"--url", unused},
		"--url changes nothing":    {"--url", unused, "--key", "k", "--train", "a.csv", "--test", "b.csv"},
		"unexpected argument":      {"a.csv"},
		"open missing.csv":         {"--test", "missing.csv"},
		"must be one of spam, ben": {"--spam", writeFile(t, "spam.csv", "text,label\nhi,ham\n")},
	} {
		if _, _, err := evaluate(t, args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", args, err, want)
		}
	}
}
