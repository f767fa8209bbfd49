package dialogue

import (
	"sahayak/internal/agent"
	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/run"
)

// consult matches a request against the FAQs, unless its intent rules them out.
func consult(a *agent.Snapshot, r request) faq.Match {
	if r.inScope(likely) {
		hasOwnResponse := r.intent.Action != agent.Answer || !r.intent.Reply.IsZero()
		if r.intent.FAQ == agent.FAQNever || r.intent.FAQ == agent.FAQGeneral && hasOwnResponse && !slot.General(r.message) {
			return faq.Match{}
		}
	}
	return a.Index.Match(r.message)
}

// answerWith gives an FAQ's answer.
func (t *Turn) answerWith(f *agent.FAQ) {
	t.quote(f.AnswerIn(t.State.Language), true)
	t.Reply.Source = run.FromFAQ
	if t.Reply.FAQID == "" {
		t.Reply.FAQID = f.ID
	}
}

func (t *Turn) faqSuggestions(match faq.Match) []run.Suggestion {
	if match.Verdict != faq.Suggest {
		return nil
	}
	var suggestions []run.Suggestion
	for _, candidate := range match.Candidates {
		f := &t.Agent.FAQs[candidate.Entry]
		suggestions = append(suggestions, run.Suggestion{Text: f.Question, FAQID: f.ID})
	}
	return suggestions
}
