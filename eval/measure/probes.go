package measure

import (
	"context"
	"fmt"
	"strings"

	"sahayak/eval/report"
	"sahayak/internal/agent"
	"sahayak/internal/client"
	"sahayak/internal/fault"
	"sahayak/internal/guard/safety"
	"sahayak/internal/pipeline"
	"sahayak/internal/run"
)

const (
	// unbackedFact is a claim that none of the store's FAQs makes.
	unbackedFact = "Every order comes with a free gold coin worth ₹7,777."
	// commonQuestion stands in for an agent's own FAQ if the key cannot read them.
	commonQuestion = "What is your return policy?"
)

// ProbeQuietly tries the strict guard in ways that change nothing on the server.
func ProbeQuietly(ctx context.Context, b Bot) (report.Checks, error) {
	question := commonQuestion
	faqs, err := b.faqs(ctx)
	if err != nil && !client.Refused(err, fault.CodeForbidden) {
		return nil, err
	}
	if len(faqs) > 0 {
		question = faqs[0].Question
	}
	greeting, err := b.probePasses(ctx, "A greeting passes in strict", "Hello", run.FromTemplate)
	if err != nil {
		return nil, err
	}
	faq, err := b.probePasses(ctx, "An FAQ passes in strict", question, run.FromFAQ)
	if err != nil {
		return nil, err
	}
	verdict, err := b.checkGrounding(ctx, unbackedFact)
	return report.Checks{greeting, faq, check("A fact without evidence is a hallucination", verdict.IsHallucination, unbackedFact)}, err
}

// probePasses is skipped if the agent has no answer of that source to guard.
func (b Bot) probePasses(ctx context.Context, name, message string, source run.Source) (report.Check, error) {
	response, err := b.ask(ctx, pipeline.Request{Message: message, Mode: safety.Strict})
	if !response.Guard.IsHallucination && (response.Source != source || response.Action != agent.Answer) {
		return report.Check{Name: name, Status: report.Skipped, Details: []string{fmt.Sprintf("no %s answers %q", source, message)}}, err
	}
	return check(name, !response.Guard.IsHallucination, response.Response), err
}

// ProbeTemplate makes a store agent state a fact that nothing backs, and so
// changes that agent.
func ProbeTemplate(ctx context.Context, b Bot) (report.Checks, error) {
	strict, err := b.claim(ctx, unbackedFact, safety.Strict)
	if err != nil {
		return nil, err
	}
	balanced, err := b.claim(ctx, unbackedFact, safety.Balanced)
	return report.Checks{
		check("A template that states a fact is withheld in strict, and escalates", withheld(&strict, unbackedFact), strict.Response),
		check("The same template is allowed in balanced", !balanced.Guard.IsHallucination && balanced.Response == unbackedFact, balanced.Response),
	}, err
}

// claim makes a fact the template of an intent, and triggers that intent.
func (b Bot) claim(ctx context.Context, fact string, mode safety.Mode) (pipeline.Response, error) {
	if err := b.setReply(ctx, "thanks", fact); err != nil {
		return pipeline.Response{}, err
	}
	return b.ask(ctx, pipeline.Request{Message: "thank you", Mode: mode})
}

func withheld(response *pipeline.Response, fact string) bool {
	return response.Guard.IsHallucination && response.Action == agent.Escalate && !strings.Contains(response.Response, fact)
}

func check(name string, holds bool, reply string) report.Check {
	if holds {
		return report.Check{Name: name, Status: report.Passed}
	}
	return report.Check{Name: name, Status: report.Failed, Details: []string{fmt.Sprintf("the reply was %q", reply)}}
}
