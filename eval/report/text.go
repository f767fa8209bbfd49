package report

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// Print writes the main figures for a terminal.
func (r *Results) Print(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if r.Intents != nil {
		r.Intents.print(w)
	}
	for _, set := range r.Sets {
		fmt.Fprintf(w, "\n%s: %s\n", set.Title, set.File)
		for _, figure := range set.Figures {
			row(w, figure.Name, figure.Percent(), figure.Basis())
		}
	}
	if len(r.Probes) > 0 {
		fmt.Fprint(w, "\nStrict guard\n")
		r.Probes.print(w)
	}
	if all := r.Conversations; len(all) > 0 {
		fmt.Fprintf(w, "\nScripted conversations: %d of %d passed\n", len(all.With(Passed)), len(all))
		all.With(Failed).print(w)
	}
	if len(r.Ablation) > 0 {
		r.printAblation(w)
	}
	return w.Flush()
}

func row(w io.Writer, cells ...any) {
	line := strings.Repeat("\t%v", len(cells))
	fmt.Fprintf(w, line+"\n", cells...)
}

func (in *Intents) print(w io.Writer) {
	fmt.Fprintf(w, "\nIntents: %s, %d messages", in.File, in.ByLabel.Accuracy.Total)
	if in.TrainingSeconds > 0 {
		fmt.Fprintf(w, ", trained in %.1f s", in.TrainingSeconds)
	}
	fmt.Fprint(w, "\n")
	row(w, "Threshold", "Intent accuracy", "Escalation rate", "Clarification rate", "Tool success", "Coverage", "Precision", "Latency mean, p50, p95")
	for _, t := range in.Thresholds {
		row(w, t.Threshold, t.Accuracy, t.Escalation, t.Clarification,
			fmt.Sprintf("%v (%d of %d)", t.ToolSuccess, t.ToolSuccess.Count, t.ToolSuccess.Total), t.Coverage, t.Precision,
			fmt.Sprintf("%.2f, %.2f, %.2f ms", t.Latency.Mean, t.Latency.P50, t.Latency.P95))
	}

	fmt.Fprint(w, "\n")
	row(w, "", "By label", fmt.Sprint("Acting at ", in.AtThreshold.Threshold))
	row(w, "Accuracy", in.ByLabel.Accuracy, in.Acting.Accuracy)
	for _, language := range in.Languages {
		row(w, "  in "+language.Language, language.Accuracy, language.Acting)
	}
	row(w, "In-scope accuracy", in.ByLabel.InScope, in.Acting.InScope)
	row(w, "Out-of-scope recall", in.ByLabel.OutOfScopeRecall, in.Acting.OutOfScopeRecall)
	row(w, "MCC", score(in.ByLabel.MCC), score(in.Acting.MCC))
	row(w, "First-rank accuracy", in.ByLabel.FirstRank)
	row(w, "Calibration error", score(in.Calibration.Error))
}

func score(value float64) string { return fmt.Sprintf("%.3f", value) }

func (c Checks) print(w io.Writer) {
	for _, check := range c {
		fmt.Fprintf(w, "  %-8s %s\n", check.Status, check.Name)
		for _, detail := range check.Details {
			fmt.Fprintf(w, "           %s\n", detail)
		}
	}
}

func (r *Results) printAblation(w io.Writer) {
	fmt.Fprint(w, "\nAblation\n")
	header := []any{""}
	for _, figure := range r.Ablation[0].Figures {
		header = append(header, figure.Name)
	}
	row(w, header...)
	for _, variant := range r.Ablation {
		cells := []any{variant.Name}
		for _, figure := range variant.Figures {
			cells = append(cells, figure.Percent())
		}
		row(w, cells...)
	}
}
