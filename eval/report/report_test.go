package report_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"sahayak/eval/metrics"
	"sahayak/eval/report"
)

// save returns results.csv and report.html for results in which every name is the text.
func save(t *testing.T, text string) (sheet, page string) {
	t.Helper()
	predictions := []metrics.Prediction{{Label: text, Intent: "other", Language: text, Confidence: 0.8}, {Label: "other", Intent: "other", Confidence: 1}}
	cases := []report.Case{{Text: text, Expected: text, Got: text, Threshold: 0.7}}
	figures := func(value float64) report.Figures { return report.Figures{{Name: text, Value: value}} }
	results := report.Results{
		Intents: &report.Intents{
			File: text, Misses: cases, Cases: cases, Thresholds: []report.Threshold{{Point: metrics.At(predictions, 0.7)}},
			Classes: metrics.PerIntent(predictions), Confusion: metrics.Confusion(predictions), Languages: metrics.PerLanguage(predictions, 0.7),
			Curve: metrics.Curve(predictions), Calibration: metrics.Calibrate(predictions),
		},
		Sets:     []report.Set{{Title: "FAQs", File: text, Figures: figures(1), Misses: cases, Cases: cases}},
		Probes:   report.Checks{{Name: text, Status: report.Failed, Details: []string{text}}},
		Ablation: []report.Variant{{Name: "All", Figures: figures(0.9)}, {Name: "Less", Figures: figures(0.75)}},
	}
	paths, err := results.Save(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	read := func(path string) string {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(content)
	}
	return read(paths[1]), read(paths[2])
}

func TestMessagesStayText(t *testing.T) {
	if _, page := save(t, `"><img src=x>`); strings.Contains(page, "<img") || !strings.Contains(page, "&lt;img src=x&gt;") {
		t.Error("markup reached the page")
	}
	if sheet, _ := save(t, "=1+1"); regexp.MustCompile(`(?m)(^|,)"?=`).MatchString(sheet) || !strings.Contains(sheet, "1+1") {
		t.Errorf("a formula reached the sheet: %s", sheet)
	}
}

func TestPageIsWholeAndSelfContained(t *testing.T) {
	_, page := save(t, "refund")
	for _, want := range []string{"Accuracy against coverage", "Calibration", `title="refund → other">1`, "−15.0", "Failed probes and conversations: 1"} {
		if !strings.Contains(page, want) {
			t.Errorf("%q is missing", want)
		}
	}
	if found := regexp.MustCompile(`<script|<link|src=|url\(|href="[^#]|NaN|Inf\b|ZgotmplZ`).FindString(page); found != "" {
		t.Errorf("the page has %q", found)
	}
}
