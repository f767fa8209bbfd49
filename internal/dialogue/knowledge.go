package dialogue

import (
	"sahayak/internal/agent"
	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/run"
)

const (
	// beyondDoubt is the confidence from which no FAQ outbids a request.
	beyondDoubt = 0.97
	// nearCertain is the score that an FAQ needs to say whether an item is sold.
	nearCertain = 0.93
	// worthOffering is the score that an FAQ needs to be suggested for a stray message.
	worthOffering = 0.4
)

// consult matches a request against the FAQs, as far as its intent lets them
// take the place of its action. Only a distinct intent shuts them out: "till when
// are your agents there?" looks somewhat like a call for a person.
func consult(a *agent.Snapshot, r request) faq.Match {
	if r.advised != nil {
		return *r.advised
	}
	if r.chasesOwnCase() {
		return besideOwnCase(a, r)
	}
	if !r.inScope(likely) {
		return withoutFarFetched(a.Index.Match(r.message), r)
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

// chasesOwnCase is true of "has my order been cancelled?", which a policy does not
// settle. "I haven't worn it yet, how do I return it?" still asks for the policy.
func (r request) chasesOwnCase() bool {
	return r.inScope(plausible) && r.intent.Action == agent.ToolCall && r.intent.NeedsOrder() &&
		r.intent.FAQ == agent.FAQGeneral && slot.OwnCase(r.message) && (!r.intent.Confirm || !slot.General(r.message))
}

// besideOwnCase leaves a distinct request to its action, and lets FAQs be offered
// next to a doubtful one.
func besideOwnCase(a *agent.Snapshot, r request) faq.Match {
	if r.inScope(distinct) {
		return faq.Match{}
	}
	match := a.Index.Match(r.message)
	if match.Verdict == faq.Answer {
		match.Verdict = faq.Suggest
	}
	return match
}

// withoutFarFetched drops weak suggestions for a message that is out of scope.
// An agent that knows no intents finds every message so, which tells nothing.
func withoutFarFetched(match faq.Match, r request) faq.Match {
	stray := r.Intent == intent.OutOfScope && r.Confidence >= likely && len(r.Ranking) > 0
	if stray && match.Verdict == faq.Suggest && match.Candidates[0].Score < worthOffering {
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
