package pipeline

import (
	"cmp"
	"context"
	"slices"

	"sahayak/internal/agent"
	"sahayak/internal/dialogue"
	"sahayak/internal/run"
)

// engageModel gives the turn an advisor, if its agent has a language model.
func (t *turn) engageModel() {
	if t.talk.Agent.Settings.LanguageModel != nil {
		t.model = t.Assistant.Turn(t.talk.Agent, t.request.Test)
		t.talk.Advisor = t.model
	}
}

// draftWording lets the model word a finished answer. Questions and anything
// about a ticket keep their own words, on which the next turn depends.
func (t *turn) draftWording(ctx context.Context) {
	reply := &t.talk.Reply
	if t.model == nil || reply.Source != run.FromFAQ && reply.Source != run.FromTool ||
		reply.Action == agent.Escalate || t.talk.State.Awaiting != "" || len(t.talk.Tickets.Unresolved) > 0 {
		return
	}
	t.draft = t.model.Word(ctx, reply.Text(), cmp.Or(t.record.Run.Classification.LanguageName, string(t.talk.State.Language)))
}

// adoptWording puts the model's draft in the place of a reply that the guard has
// passed, if that reply backs it.
func (t *turn) adoptWording() {
	reply := &t.talk.Reply
	if t.draft == "" || reply.Source == run.FromNobody {
		return
	}
	if verdict, ok := t.model.Check(t.draft, reply.Text()); ok || t.NoGuard {
		reply.Parts, reply.Source, t.record.Run.Guard = []dialogue.Part{{Text: t.draft}}, run.FromModel, verdict
	}
}

// withoutNotes keeps providers' errors and refused drafts from the public.
func withoutNotes(steps []run.ModelStep) []run.ModelStep {
	steps = slices.Clone(steps)
	for i := range steps {
		steps[i].Note = ""
	}
	return steps
}
