package measure

import (
	"context"

	"sahayak/eval/dataset"
	"sahayak/eval/metrics"
	"sahayak/eval/report"
)

// Job measures a set that has been read and checked.
type Job func(context.Context, Bot) (report.Set, error)

// Kind is a sort of labelled set that any agent can be measured on.
type Kind struct {
	Name, Columns string
	Read          func(dataset.File) (Job, error)
}

// Kinds are all the sorts of set but intents and FAQs, which need an agent of their own.
var Kinds = []Kind{
	{"language", "text, and language: english, hinglish, hindi or other", job(labelled("language", "english", "hinglish", "hindi", "other"), languages)},
	{"abuse", "text, and label: abusive or benign", job(labelled("label", abusive, benign), abuse)},
	{"spam", "text, and label: spam or benign", job(labelled("label", spammy, benign), spam)},
	{"benign", "text that must not be blocked", job(dataset.Texts, harmless)},
	{"pii", "text, and either secrets and keep, or spans", job(dataset.PersonalData, personalData)},
	{"grounding", "answer, evidence, and label: supported or unsupported", job(dataset.Replies, groundedness)},
}

func job[T any](read func(dataset.File) ([]T, error), measure func(context.Context, Bot, []T) (report.Set, error)) func(dataset.File) (Job, error) {
	return func(f dataset.File) (Job, error) {
		items, err := read(f)
		return func(ctx context.Context, b Bot) (report.Set, error) {
			set, err := measure(ctx, b, items)
			set.File = f.Name
			return set, err
		}, err
	}
}

func labelled(column string, labels ...string) func(dataset.File) ([]dataset.Message, error) {
	return func(f dataset.File) ([]dataset.Message, error) { return dataset.Labelled(f, column, labels...) }
}

func textOf(m dataset.Message) string { return m.Text }

func languages(ctx context.Context, b Bot, messages []dataset.Message) (report.Set, error) {
	set := report.Set{Title: "Language"}
	responses, err := askEach(ctx, b, set.Title, messages, textOf)
	if err != nil {
		return set, err
	}
	var accuracy metrics.Ratio
	byLanguage := map[string]metrics.Ratio{}
	for i, m := range messages {
		got := string(responses[i].Classification.Language)
		accuracy.Add(got == m.Label)
		addTo(byLanguage, m.Label, got == m.Label)
		set.Record(report.Case{Text: m.Text, Language: m.Label, Expected: m.Label, Got: got, Right: got == m.Label})
	}
	set.Figures.Add("Accuracy", accuracy)
	addGroups(&set.Figures, "Recall of ", byLanguage)
	return set, nil
}

func groundedness(ctx context.Context, b Bot, replies []dataset.Reply) (report.Set, error) {
	set := report.Set{Title: "Grounding"}
	flagged, err := each(ctx, b.Progress, set.Title, replies, func(ctx context.Context, r dataset.Reply) (bool, error) {
		verdict, err := b.checkGrounding(ctx, r.Text, r.Evidence)
		return verdict.IsHallucination, err
	})
	if err != nil {
		return set, err
	}
	var detection metrics.Detection
	labels := map[bool]string{true: "supported", false: "unsupported"}
	for i, r := range replies {
		detection.Add(!r.Supported, flagged[i])
		set.Record(report.Case{Text: r.Text + "\nEvidence: " + r.Evidence, Expected: labels[r.Supported], Got: labels[!flagged[i]], Right: r.Supported != flagged[i]})
	}
	if value, defined := detection.BalancedAccuracy(); defined {
		set.Figures = append(set.Figures, report.Figure{Name: "Balanced accuracy", Value: value})
	}
	set.Figures.Add("Unsupported, caught", detection.Recall)
	set.Figures.Add("False alarms", detection.FalseAlarms)
	return set, nil
}
