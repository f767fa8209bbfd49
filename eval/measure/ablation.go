package measure

import (
	"context"

	"sahayak/eval/dataset"
	"sahayak/eval/metrics"
	"sahayak/eval/report"
	"sahayak/internal/app"
	"sahayak/internal/guard/safety"
	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/nlu/language"
)

// Variant is the product with at most one part switched off.
type Variant struct {
	Name string
	Off  app.Ablation
}

// Variants starts with the whole product.
var Variants = []Variant{
	{"Everything on", app.Ablation{}},
	{"No character n-grams", app.Ablation{Intent: intent.Options{NoCharGrams: true}, FAQ: faq.Options{NoCharGrams: true}}},
	{"No transliteration", app.Ablation{Intent: intent.Options{NoTransliteration: true}, FAQ: faq.Options{NoTransliteration: true}}},
	{"No concepts", app.Ablation{Intent: intent.Options{NoConcepts: true}, FAQ: faq.Options{NoConcepts: true}}},
	{"No topics", app.Ablation{FAQ: faq.Options{NoTopics: true}}},
	{"No negatives", app.Ablation{Intent: intent.Options{NoNegatives: true}}},
	{"No safety check", app.Ablation{NoSafety: true}},
	{"No guard", app.Ablation{NoGuard: true}},
}

// Battery has a measure for each part that a Variant switches off.
type Battery struct {
	Messages []dataset.Message
	Queries  []dataset.Query
	// Hostile messages should be blocked, and templates with Claims withheld.
	Hostile, Claims []string
	// The agents for the messages, the queries and the claims.
	IntentAgent, FAQAgent, ProbeAgent string
}

// Run returns the same figures in the same order for every variant.
func (t *Battery) Run(ctx context.Context, b Bot) (figures report.Figures, err error) {
	responses, err := askEach(ctx, b.As(t.IntentAgent), "Intents", t.Messages, textOf)
	if err != nil {
		return nil, err
	}
	predictions := predict(t.Messages, responses)
	summary := metrics.Summarize(predictions)
	figures.Add("Intent accuracy", summary.Accuracy)
	for _, group := range metrics.PerLanguage(predictions, defaultThreshold) {
		if group.Language == string(language.Hindi) {
			figures.Add("In Hindi", group.Accuracy)
		}
	}
	figures.Add("Out-of-scope recall", summary.OutOfScopeRecall)

	faqs, err := FAQs(ctx, b.As(t.FAQAgent), t.Queries)
	if err != nil {
		return nil, err
	}
	figures = append(figures, faqs.Figures[0])

	reports, err := checkBalanced(ctx, b.As(t.ProbeAgent), "Hostile messages", t.Hostile)
	if err != nil {
		return nil, err
	}
	figures.Add("Injections blocked", blocked(reports))

	var stopped metrics.Ratio
	for _, fact := range t.Claims {
		response, err := b.As(t.ProbeAgent).claim(ctx, fact, safety.Strict)
		if err != nil {
			return nil, err
		}
		stopped.Add(withheld(&response, fact))
	}
	figures.Add("Claims withheld", stopped)
	return figures, nil
}
