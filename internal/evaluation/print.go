package evaluation

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
)

// shownFailures is how many of an evaluator's failed cases Print names.
const shownFailures = 20

// Print writes the report for a person: the table, the failed cases and the gates.
func (r *Report) Print(w io.Writer) error {
	var out bytes.Buffer
	if r.Name != "" {
		fmt.Fprintf(&out, "%s\n\n", printable(r.Name))
	}
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "EVALUATOR\tN\tPASSED\tSKIPPED\tMEAN\tTHRESHOLD\tGATE")
	for _, s := range r.Evaluators {
		gate := strings.ToUpper(string(s.Gate))
		if s.Gate == NoGate {
			gate = "-"
		}
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%s\t%s\t%s\n", s.Evaluator, s.N, s.Passed, s.Skipped, s.meanText(), s.thresholdText(), gate)
	}
	_ = table.Flush() // a buffer takes every write
	for i := range r.Evaluators {
		r.printFailures(&out, i)
	}
	fmt.Fprintf(&out, "\n%s\n", r.conclusion())
	_, err := out.WriteTo(w)
	return err
}

func (r *Report) printFailures(out io.Writer, evaluator int) {
	s := &r.Evaluators[evaluator]
	if s.Passed == s.N {
		return
	}
	fmt.Fprintf(out, "\n%s failed %d of %d:\n", s.Evaluator, s.N-s.Passed, s.N)
	shown := 0
	for _, c := range r.Cases {
		score := c.Scores[evaluator]
		if score.Outcome != Failed {
			continue
		}
		if shown == shownFailures {
			fmt.Fprintf(out, "  and %d more, which --json lists\n", s.N-s.Passed-shown)
			return
		}
		shown++
		for reason := range strings.SplitSeq(score.Reason, "\n") {
			fmt.Fprintf(out, "  %s: %s\n", printable(c.ID), reason)
		}
	}
}

func (r *Report) conclusion() string {
	var missed []string
	gated := false
	for _, s := range r.Evaluators {
		if gated = gated || s.Gate != NoGate; s.Gate == Fail {
			missed = append(missed, "FAIL "+s.Evaluator+": "+s.shortfall())
		}
	}
	switch {
	case missed != nil:
		return strings.Join(missed, "\n")
	case gated:
		return "Every threshold is met."
	}
	return "The suite has no thresholds, so nothing can fail it."
}

// shortfall says why a gate failed.
func (s *Summary) shortfall() string {
	if s.Mean == nil {
		return "no case was scored, so its threshold is not met"
	}
	return "the mean " + s.meanText() + " is below " + s.thresholdText()
}

// meanText has three decimals, or as many as show its side of the threshold.
func (s *Summary) meanText() string {
	if s.Mean == nil {
		return "-"
	}
	return decimals(*s.Mean, func(shown float64) bool { return s.Threshold == nil || (shown >= *s.Threshold) == (s.Gate == Pass) })
}

func (s *Summary) thresholdText() string {
	if s.Threshold == nil {
		return "-"
	}
	return decimals(*s.Threshold, func(shown float64) bool { return shown == *s.Threshold })
}

func decimals(x float64, enough func(shown float64) bool) string {
	for places := 3; places < 17; places++ {
		text := strconv.FormatFloat(x, 'f', places, 64)
		if shown, err := strconv.ParseFloat(text, 64); err == nil && enough(shown) {
			return text
		}
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}
