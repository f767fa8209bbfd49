package dialogue

import (
	"sahayak/internal/agent"
	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/run"
)

const (
	// beyondDoubt is the confidence from which no FAQ outbids a request.
	beyondDoubt = 0.97
	// nearCertain is the score that an FAQ needs to say whether an item is sold.
	nearCertain = 0.93
)

// consult matches a request against the FAQs, as far as its intent lets them
// take the place of its action. Only a distinct intent shuts them out: "till when
// are your agents there?" looks somewhat like a call for a person.
func consult(a *agent.Snapshot, r request) faq.Match {
	if r.advised != nil {
		return *r.advised
	}
	if !r.inScope(likely) {
		return a.Index.Match(r.message)
	}
	hasOwnResponse := r.intent.Action != agent.Answer || !r.intent.Reply.IsZero()
	insists := r.intent.FAQ == agent.FAQGeneral && hasOwnResponse && r.inScope(distinct) && !slot.General(r.message)
	if r.intent.FAQ == agent.FAQNever && r.inScope(distinct) || insists && r.inScope(beyondDoubt) {
		return faq.Match{}
	}

	match := a.Index.Match(r.message)
	var best faq.Candidate
	if match.Verdict == faq.Answer {
		best = match.Candidates[0]
	}
	outbid := insists && best.Score <= r.Confidence
	// An FAQ that merely resembles "do you have X?" says nothing about X.
	besideThePoint := r.intent.Action != agent.Answer && (!best.NamesSubject || best.Score < nearCertain) && slot.AsksForItem(r.message)
	if outbid || besideThePoint {
		return faq.Match{}
	}
	return match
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
