package dialogue

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/nlu/text"
	"sahayak/internal/reply"
	"sahayak/internal/run"
	"sahayak/internal/ticket"
)

const (
	maxSuggestions = 3
	// plausible is the confidence from which an intent is worth suggesting.
	plausible = 0.2
)

// unsure handles a request that is out of scope or below the threshold. The bot
// asks once; a second miss in a row goes to a person.
func (t *Turn) unsure(ctx context.Context, r request, match faq.Match) error {
	t.noteContact()
	outOfScope := r.Intent == intent.OutOfScope
	suggestions := t.faqSuggestions(match)
	reason := reasonLowConfidence
	if t.Reply.Gap = run.Unsure; outOfScope {
		reason, t.Reply.Gap = intent.OutOfScope, run.Unanswered
	}
	atOnce := !outOfScope && t.Agent.Settings.WhenUnsure == agent.EscalateAtOnce ||
		outOfScope && len(suggestions) == 0 && r.intent != nil && r.intent.Action == agent.Escalate

	switch {
	case atOnce || t.before.Misses+1 >= maxFailures || t.waiting() && len(suggestions) == 0:
		return t.escalate(ctx, reason, ticket.Normal)
	case !outOfScope:
		t.suggest(t.withIntent(suggestions, r))
	case len(suggestions) > 0:
		t.suggest(suggestions)
	case r.intent != nil && !r.intent.Reply.IsZero():
		t.State.Misses = t.before.Misses + 1
		t.sayTemplate(r.intent.Reply)
	default:
		t.State.Misses = t.before.Misses + 1
		t.say(reply.OutOfScope, nil)
	}
	return nil
}

// withIntent adds to FAQ suggestions the request's likeliest actions.
func (t *Turn) withIntent(suggestions []run.Suggestion, r request) []run.Suggestion {
	limit := maxSuggestions
	if len(suggestions) > 0 {
		limit = len(suggestions) + 1
	}
	for _, score := range r.Ranking {
		in := t.Agent.Intent(score.Intent)
		if in == nil || in.Label.IsZero() || score.Confidence < plausible || len(suggestions) == limit {
			continue
		}
		if in.Action != agent.Answer || !in.Reply.IsZero() {
			suggestions = append(suggestions, run.Suggestion{Text: t.label(in), Intent: in.Name})
		}
	}
	return suggestions
}

// suggest asks what was meant, with a numbered list if there is one to offer.
func (t *Turn) suggest(suggestions []run.Suggestion) {
	if len(suggestions) == 0 {
		t.ask(reply.Clarify, conversation.AwaitChoice)
	} else {
		t.ask(reply.DidYouMean, conversation.AwaitChoice)
	}
	for i, suggestion := range suggestions {
		t.quote(fmt.Sprintf("%d. %s", i+1, suggestion.Text), true)
	}
	t.State.Offered, t.State.Pending, t.State.Misses = suggestions, t.Masked, t.before.Misses+1
	t.Reply.Source, t.Reply.Gap = run.FromClarification, run.Unsure
}

// takeChoice accepts a pick among the suggestions: by number, by text, or by "yes"
// if there is only one.
func (t *Turn) takeChoice(ctx context.Context) (bool, error) {
	offered, answer := t.before.Offered, t.Reading.bare
	at, picked := slot.Pick(t.Message)
	switch agrees := answer == slot.Yes && !slot.Thanks(t.Message); {
	case picked, agrees && len(offered) == 1:
	case agrees && len(offered) > 1 && t.before.Misses < maxFailures:
		t.continuesPending()
		t.ask(reply.WhichOne, conversation.AwaitChoice)
		t.State.Offered, t.State.Pending, t.State.Misses = offered, t.before.Pending, t.before.Misses+1
		t.Reply.Source = run.FromClarification
		return true, nil
	case agrees, answer == slot.No, answer == slot.DontKnow:
		t.continuesPending()
		t.say(reply.NoAnswer, nil)
		t.State.Misses = t.before.Misses
		t.offerPerson(t.before.Pending)
		return true, nil
	default:
		at = slices.IndexFunc(offered, func(s run.Suggestion) bool { return strings.EqualFold(s.Text, t.Message.Text) })
	}
	if at < 0 || at >= len(offered) {
		return false, nil
	}
	if f, err := agent.FAQs.Get(&t.Agent.Definition, offered[at].FAQID); err == nil {
		t.continuesPending()
		t.answerWith(&f)
		t.held = asksBack(f.AnswerIn(t.State.Language))
		return true, nil
	}
	in := t.Agent.Intent(offered[at].Intent)
	if in == nil {
		return false, nil
	}
	// The request is the earlier message; the customer has now said what it meant.
	t.Masked, t.Reply.Continues = t.before.Pending, &conversation.Topic{Intent: in.Name, Confidence: 1}
	return true, t.act(ctx, request{Prediction: intent.Prediction{Intent: in.Name, Confidence: 1}, message: text.Analyze(t.Masked), intent: in})
}

// noAnswer admits that no FAQ answers a question that the bot understood.
func (t *Turn) noAnswer(ctx context.Context) error {
	t.unanswered()
	if t.before.Misses+1 >= maxFailures || t.waiting() {
		return t.escalate(ctx, reasonUnanswered, ticket.Normal)
	}
	t.State.Misses = t.before.Misses + 1
	t.offerPerson(t.Masked)
	return nil
}

func (t *Turn) unanswered() {
	t.Reply.Gap = run.Unanswered
	t.say(reply.NoAnswer, nil)
}
