package metrics_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"sahayak/eval/metrics"
)

const oos = metrics.OutOfScope

var sample = []metrics.Prediction{
	{Label: "a", Intent: "a", FirstRank: "a", Confidence: 0.9},
	{Label: "a", Intent: "b", FirstRank: "b", Confidence: 0.7},
	{Label: "a", Also: []string{"b"}, Intent: "b", FirstRank: "b", Confidence: 0.5},
	{Label: "b", Intent: oos, FirstRank: "b", Confidence: 0.9},
	{Label: oos, Intent: oos, FirstRank: "a", Confidence: 0.9},
	{Label: oos, Intent: "a", FirstRank: "a", Confidence: 0.5},
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestFiguresOfAWorkedExample(t *testing.T) {
	summary, acting, point := metrics.Summarize(sample), metrics.Summarize(metrics.Acting(sample, 0.7)), metrics.At(sample, 0.7)
	for name, c := range map[string]struct {
		got          metrics.Ratio
		count, total int
	}{
		"accuracy":                  {summary.Accuracy, 3, 6},
		"first rank":                {summary.FirstRank, 3, 4},
		"in scope":                  {summary.InScope, 2, 4},
		"out of scope":              {summary.OutOfScopeRecall, 1, 2},
		"in scope, when acting":     {acting.InScope, 1, 4},
		"out of scope, when acting": {acting.OutOfScopeRecall, 2, 2},
		"coverage":                  {point.Coverage, 2, 4},
		"precision":                 {point.Precision, 1, 2},
	} {
		if c.got.Count != c.count || c.got.Total != c.total {
			t.Errorf("%s is %d of %d, want %d of %d", name, c.got.Count, c.got.Total, c.count, c.total)
		}
	}
	// Each of three classes is true twice and predicted twice.
	if want := (3.0*6 - 12) / (36 - 12); !near(summary.MCC, want) {
		t.Errorf("MCC is %v, want %v", summary.MCC, want)
	}
	// The gaps are 0 at 0.5, 0.7 at 0.7, and 0.9 − 2/3 at 0.9.
	if got, want := metrics.Calibrate(sample).Error, (0.7+3*(0.9-2.0/3))/6; !near(got, want) {
		t.Errorf("the calibration error is %v, want %v", got, want)
	}
}

func TestMCCOfTwoClassesIsTheBinaryFormula(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var predictions []metrics.Prediction
		draw := func(label, intent string) float64 {
			count := rapid.IntRange(1, 20).Draw(t, label+intent)
			predictions = append(predictions, slices.Repeat([]metrics.Prediction{{Label: label, Intent: intent}}, count)...)
			return float64(count)
		}
		tp, tn, fp, fn := draw("y", "y"), draw("n", "n"), draw("n", "y"), draw("y", "n")
		if got, want := metrics.Summarize(predictions).MCC, (tp*tn-fp*fn)/math.Sqrt((tp+fp)*(tp+fn)*(tn+fp)*(tn+fn)); !near(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestBreakdownsCountEachMessageOnce(t *testing.T) {
	var cells, labelled, predicted int
	for _, cell := range metrics.Confusion(sample) {
		cells += cell.Count
	}
	for _, class := range metrics.PerIntent(sample) {
		labelled, predicted = labelled+class.Recall.Total, predicted+class.Precision.Total
		if class.F1 != 0.5 {
			t.Errorf("%+v", class)
		}
	}
	if cells != len(sample) || labelled != cells || predicted != cells {
		t.Errorf("%d in cells, %d labelled, %d predicted", cells, labelled, predicted)
	}
}

func TestSpread(t *testing.T) {
	if got, want := metrics.SpreadOf([]float64{10, 1, 3, 2}), (metrics.Spread{Mean: 4, P50: 2, P95: 10}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestSecretIsHiddenOnlyIfNoneOfItIsLeft(t *testing.T) {
	const original = "[NOTE] call 98765 43210 (or 98765 43210)"
	for masked, hidden := range map[string]bool{
		"[NOTE] call [PHONE] (or [PHONE])":             true,
		"[NOTE] call [PHONE] (or 98765 43210)":         false,
		"[NOTE] call 98765 [PHONE] (or [PHONE] 43210)": false,
	} {
		m, err := metrics.Align(original, masked)
		if err != nil || m.Hides("98765 43210") != hidden || m.Masks[0].Kind != "phone" || m.Touches(m.Masks[0], "call") {
			t.Errorf("%q: %+v, %v", masked, m, err)
		}
	}
	if _, err := metrics.Align(original, "ring [PHONE]"); err == nil {
		t.Error("another text was aligned")
	}
}
