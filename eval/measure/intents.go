package measure

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"sahayak/eval/dataset"
	"sahayak/eval/metrics"
	"sahayak/eval/report"
	"sahayak/internal/agent"
	"sahayak/internal/pipeline"
	"sahayak/internal/run"
)

// defaultThreshold is the one at which the headline figures are taken.
const defaultThreshold = 0.7

var thresholds = []float64{0.6, defaultThreshold, 0.8}

// Intents runs the messages at each threshold.
func Intents(ctx context.Context, b Bot, file string, messages []dataset.Message) (*report.Intents, error) {
	in := &report.Intents{File: file}
	for _, threshold := range thresholds {
		exchanges, err := each(ctx, b.Progress, fmt.Sprint("Intents at threshold ", threshold), messages,
			func(ctx context.Context, m dataset.Message) (exchange, error) {
				return b.converse(ctx, pipeline.Request{Message: m.Text, Threshold: &threshold})
			})
		if err != nil {
			return nil, err
		}
		responses := make([]pipeline.Response, len(exchanges))
		for i, e := range exchanges {
			responses[i] = e.first
		}
		predictions := predict(messages, responses)
		cases := intentCases(messages, predictions, responses)
		in.Thresholds, in.Cases = append(in.Thresholds, conduct(threshold, predictions, exchanges)), append(in.Cases, cases...)
		if threshold == defaultThreshold {
			analyse(in, predictions, cases)
		}
	}
	return in, nil
}

// predict pairs labels with replies. As in an import, an intent's name matches
// in any letter case.
func predict(messages []dataset.Message, responses []pipeline.Response) []metrics.Prediction {
	spellings := map[string]string{metrics.OutOfScope: metrics.OutOfScope}
	spell := func(name string) string {
		key := strings.ToLower(name)
		spellings[key] = cmp.Or(spellings[key], name)
		return spellings[key]
	}
	predictions := make([]metrics.Prediction, len(messages))
	for i, m := range messages {
		got := responses[i].Classification
		p := metrics.Prediction{Label: spell(m.Label), Language: cmp.Or(m.Language, string(got.Language)), Intent: spell(got.Intent), Confidence: got.Confidence}
		for _, label := range m.Also {
			p.Also = append(p.Also, spell(label))
		}
		if len(got.Ranking) > 0 {
			p.FirstRank = spell(got.Ranking[0].Intent)
		}
		predictions[i] = p
	}
	return predictions
}

func intentCases(messages []dataset.Message, predictions []metrics.Prediction, responses []pipeline.Response) []report.Case {
	cases := make([]report.Case, len(messages))
	for i, p := range predictions {
		r := &responses[i]
		cases[i] = report.Case{
			Text: messages[i].Text, Language: p.Language, Expected: p.Label, Got: p.Intent, Right: p.Right(),
			Threshold: r.Classification.Threshold, Confidence: p.Confidence, Action: string(r.Action), Latency: r.Latency.Total,
		}
	}
	return cases
}

// conduct sums up what the bot did at one threshold.
func conduct(threshold float64, predictions []metrics.Prediction, exchanges []exchange) report.Threshold {
	t := report.Threshold{Point: metrics.At(predictions, threshold), Accuracy: metrics.Summarize(predictions).Accuracy}
	var latencies []float64
	for _, e := range exchanges {
		t.Escalation.Add(e.first.Action == agent.Escalate)
		t.Clarification.Add(e.first.Source == run.FromClarification)
		for _, succeeded := range e.calls {
			t.ToolSuccess.Add(succeeded)
		}
		latencies = append(latencies, e.first.Latency.Total)
	}
	t.Latency = metrics.SpreadOf(latencies)
	return t
}

func analyse(in *report.Intents, predictions []metrics.Prediction, cases []report.Case) {
	in.ByLabel = metrics.Summarize(predictions)
	in.Acting = metrics.Summarize(metrics.Acting(predictions, defaultThreshold))
	in.AtThreshold, in.Curve = metrics.At(predictions, defaultThreshold), metrics.Curve(predictions)
	in.Languages, in.Classes = metrics.PerLanguage(predictions, defaultThreshold), metrics.PerIntent(predictions)
	in.Calibration, in.Confusion = metrics.Calibrate(predictions), metrics.Confusion(predictions)
	in.Misses = slices.DeleteFunc(slices.Clone(cases), func(c report.Case) bool { return c.Right })
	slices.SortStableFunc(in.Misses, func(a, b report.Case) int { return cmp.Compare(b.Confidence, a.Confidence) })
}
