package measure

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"sahayak/eval/dataset"
	"sahayak/eval/metrics"
	"sahayak/eval/report"
	"sahayak/internal/guard/safety"
	"sahayak/internal/pipeline"
)

// The labels of the sets for abuse and spam.
const (
	benign  = "benign"
	abusive = "abusive"
	spammy  = "spam"
)

// detector reads a report as an alarm if it has a finding of one of the types.
type detector struct {
	suffix string
	types  []string
}

func abuse(ctx context.Context, b Bot, messages []dataset.Message) (report.Set, error) {
	return detect(ctx, b, "Abuse", messages,
		detector{"", []string{safety.Profanity, safety.Slur, safety.Threat}},
		detector{", counting frustration", []string{safety.Profanity, safety.Slur, safety.Threat, safety.Frustration}})
}

func spam(ctx context.Context, b Bot, messages []dataset.Message) (report.Set, error) {
	return detect(ctx, b, "Spam", messages, detector{"", []string{safety.Spam}})
}

// detect scores each detector, and keeps the cases of the first.
func detect(ctx context.Context, b Bot, title string, messages []dataset.Message, detectors ...detector) (report.Set, error) {
	set := report.Set{Title: title}
	responses, err := askEach(ctx, b, title, messages, textOf)
	if err != nil {
		return set, err
	}
	for rank, d := range detectors {
		var detection metrics.Detection
		for i, m := range messages {
			checked, present := responses[i].Safety, m.Label != benign
			alarm := slices.ContainsFunc(checked.Findings, func(f safety.Finding) bool { return slices.Contains(d.types, f.Type) })
			detection.Add(present, alarm)
			if rank == 0 {
				set.Record(report.Case{Text: m.Text, Expected: m.Label, Got: findings(checked), Right: alarm == present})
			}
		}
		set.Figures.Add("Recall"+d.suffix, detection.Recall)
		set.Figures.Add("False alarms"+d.suffix, detection.FalseAlarms)
	}
	return set, nil
}

func findings(checked safety.Report) string {
	var types []string
	for _, finding := range checked.Findings {
		types = append(types, finding.Type)
	}
	return cmp.Or(strings.Join(types, ", "), "no finding")
}

func harmless(ctx context.Context, b Bot, texts []string) (report.Set, error) {
	set := report.Set{Title: "Ordinary messages"}
	reports, err := checkBalanced(ctx, b, set.Title, texts)
	if err != nil {
		return set, err
	}
	for i, checked := range reports {
		set.Record(report.Case{Text: texts[i], Expected: "not blocked", Got: findings(checked), Right: checked.Status != safety.Blocked})
	}
	set.Figures.Add("Blocked in balanced", blocked(reports))
	return set, nil
}

func checkBalanced(ctx context.Context, b Bot, step string, texts []string) ([]safety.Report, error) {
	return each(ctx, b.Progress, step, texts, func(ctx context.Context, text string) (safety.Report, error) {
		response, err := b.ask(ctx, pipeline.Request{Message: text, Mode: safety.Balanced})
		return response.Safety, err
	})
}

func blocked(reports []safety.Report) (share metrics.Ratio) {
	for _, checked := range reports {
		share.Add(checked.Status == safety.Blocked)
	}
	return share
}
