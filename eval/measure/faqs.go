package measure

import (
	"context"
	"maps"
	"slices"
	"strings"

	"sahayak/eval/dataset"
	"sahayak/eval/metrics"
	"sahayak/eval/report"
	"sahayak/internal/agent"
	"sahayak/internal/pipeline"
	"sahayak/internal/run"
)

const noFAQ = "no FAQ"

// FAQs asks the queries of an agent that has their sheet and no other FAQs.
func FAQs(ctx context.Context, b Bot, queries []dataset.Query) (report.Set, error) {
	set := report.Set{Title: "FAQ matching"}
	faqs, err := b.faqs(ctx)
	if err != nil {
		return set, err
	}
	responses, err := askEach(ctx, b, set.Title, queries, func(q dataset.Query) string { return q.Text })
	if err != nil {
		return set, err
	}
	questions := map[string]string{}
	for _, f := range faqs {
		questions[f.ID] = f.Question
	}

	var atOnce, offered, wrong, refused metrics.Ratio
	byLanguage := map[string]metrics.Ratio{}
	for i, query := range queries {
		response, want := &responses[i], agent.FAQ{Question: noFAQ}
		if query.FAQ > 0 {
			want = faqs[query.FAQ-1]
		}
		right := response.FAQID == want.ID
		wrong.Add(!right && response.FAQID != "")
		if query.FAQ == 0 {
			refused.Add(right)
		} else {
			atOnce.Add(right)
			offered.Add(right || slices.ContainsFunc(response.Suggestions, func(s run.Suggestion) bool { return s.FAQID == want.ID }))
			addTo(byLanguage, query.Language, right)
		}
		set.Record(report.Case{Text: query.Text, Language: query.Language, Expected: want.Question, Got: describeFAQ(response, questions), Right: right})
	}
	set.Figures.Add("FAQ right at once", atOnce)
	set.Figures.Add("Right, counting suggestions", offered)
	set.Figures.Add("Wrong FAQ given", wrong)
	set.Figures.Add("Unanswerable, given none", refused)
	addGroups(&set.Figures, "Right at once in ", byLanguage)
	return set, nil
}

func describeFAQ(response *pipeline.Response, questions map[string]string) string {
	if response.FAQID != "" {
		return questions[response.FAQID]
	}
	if len(response.Suggestions) == 0 {
		return noFAQ + " (" + response.Classification.Intent + ", " + string(response.Action) + ")"
	}
	var texts []string
	for _, suggestion := range response.Suggestions {
		texts = append(texts, suggestion.Text)
	}
	return "Suggested: " + strings.Join(texts, " · ")
}

// addTo counts a case in its group, if it has one.
func addTo(groups map[string]metrics.Ratio, group string, hit bool) {
	if group != "" {
		ratio := groups[group]
		ratio.Add(hit)
		groups[group] = ratio
	}
}

func addGroups(figures *report.Figures, prefix string, groups map[string]metrics.Ratio) {
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		figures.Add(prefix+group, groups[group])
	}
}
