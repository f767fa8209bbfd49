package dialogue

import (
	"context"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/tool"
)

// conceivable is the confidence from which an intent is put to an Advisor.
const conceivable = 0.05

// Advisor gives a second opinion on a message that the agent is unsure of. It
// only ever picks among what the agent already has.
type Advisor interface {
	// Widen returns the match with what similarity of meaning adds to it.
	Widen(ctx context.Context, masked string, local faq.Match) faq.Match
	// Choose returns one of the options, or the zero Option if none fits. It
	// reports false if it has no opinion.
	Choose(ctx context.Context, masked string, options []Option) (Option, bool)
}

// Option is something that a message may mean: an FAQ, or else an intent.
type Option struct {
	FAQ    *agent.FAQ
	Intent *agent.Intent

	entry      int
	confidence float64
}

// reconsider puts a request to the Advisor if the bot would otherwise have to
// ask what was meant, or say that it does not know.
func (t *Turn) reconsider(ctx context.Context, r request) request {
	if t.Advisor == nil || len(t.Reading.requests) > 1 || t.Reading.bare != slot.NoAnswer {
		return r
	}
	sure := r.inScope(t.Threshold)
	var match faq.Match
	if !r.inScope(likely) || !t.isAboutOwnOrder(r) {
		match = consult(t.Agent, r)
		if match.Verdict == faq.Answer || sure && (t.isAboutOrderAtHand(r) || match.Verdict == faq.None && !r.needsFAQ()) {
			return r
		}
		if (match.Verdict == faq.Suggest || !r.inScope(likely) || r.needsFAQ()) && !slot.AsksForItem(r.message) {
			match = t.Advisor.Widen(ctx, t.Masked, match)
		}
	}
	r.advised = &match
	options := t.options(r, match)
	if match.Verdict == faq.Answer || len(options) == 0 {
		return r
	}
	choice, answered := t.Advisor.Choose(ctx, t.Masked, options)
	switch {
	case !answered:
	case choice.FAQ != nil:
		match = faq.Match{Verdict: faq.Answer, Candidates: []faq.Candidate{{Entry: choice.entry}}}
	case choice.Intent != nil:
		match = faq.Match{}
		return t.adopt(r, choice)
	default:
		match, r.Ranking = faq.Match{}, nil
	}
	return r
}

// needsFAQ reports whether the request's intent has no answer of its own.
func (r request) needsFAQ() bool {
	return r.intent.Action == agent.Answer && r.intent.Reply.IsZero() || r.intent.Action == agent.Escalate && r.intent.FAQ == agent.FAQFirst
}

func (t *Turn) options(r request, match faq.Match) (options []Option) {
	for _, candidate := range match.Candidates {
		options = append(options, Option{FAQ: &t.Agent.FAQs[candidate.Entry], entry: candidate.Entry})
	}
	if r.inScope(t.Threshold) {
		return options
	}
	for _, score := range r.Ranking {
		in := t.Agent.Intent(score.Intent)
		if in != nil && in != t.Reading.declined && score.Confidence >= conceivable && (in.Action != agent.Answer || !in.Reply.IsZero()) {
			options = append(options, Option{Intent: in, confidence: score.Confidence})
		}
	}
	return options
}

// adopt takes the chosen intent as meant. One whose tool would change something
// without the customer's confirmation is only suggested.
func (t *Turn) adopt(r request, choice Option) request {
	in := choice.Intent
	r.intent, r.Intent, r.Confidence = in, in.Name, choice.confidence
	r.Ranking = []intent.Score{{Intent: in.Name, Confidence: plausible}}
	if in.Action != agent.ToolCall || in.Confirm || t.Agent.Toolset[in.Tool].Category == tool.ReadOnly {
		r.vouched = max(t.Threshold, likely)
	}
	t.Reply.Continues = &conversation.Topic{Intent: in.Name, Confidence: choice.confidence}
	return r
}
