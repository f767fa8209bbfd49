package library

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/guard/inspect"
	"sahayak/internal/ident"
	"sahayak/internal/nlu/text"
	"sahayak/internal/policy"
)

// MaxTask is the length of the longest task, in characters.
const MaxTask = 2000

// Store keeps sources and decisions.
type Store interface {
	// ContextSources returns an agent's sources, by name.
	ContextSources(ctx context.Context, agentID string) ([]Source, error)
	PutContextSource(ctx context.Context, agentID string, source Source) error
	// AddContextDecision waits for the commit.
	AddContextDecision(ctx context.Context, decision Decision) error
}

// Library answers for every agent's sources.
type Library struct {
	*Shelves
	Store Store
}

// Sources lists an agent's sources, its FAQs first.
func (l *Library) Sources(ctx context.Context, agentID string) ([]Source, error) {
	stored, err := l.Store.ContextSources(ctx, agentID)
	sources := []Source{{Name: FAQs}}
	for _, source := range stored {
		if source.Name == FAQs {
			sources[0] = source
		} else {
			sources = append(sources, source)
		}
	}
	return sources, err
}

// Put adds a source, or replaces the one with its name.
func (l *Library) Put(ctx context.Context, agentID string, source Source) error {
	if err := source.validate(l.Folders); err != nil {
		return err
	}
	sources, err := l.Sources(ctx, agentID)
	if err != nil {
		return err
	}
	if len(sources) >= MaxSources && !slices.ContainsFunc(sources, func(s Source) bool { return s.Name == source.Name }) {
		return fault.New(fault.CodeTooLarge, "an agent has at most %d sources", MaxSources)
	}
	return l.Store.PutContextSource(ctx, agentID, source)
}

// Answer returns what bears on a task and the principal may read, once the
// decision is recorded. runID may be 0.
func (l *Library) Answer(ctx context.Context, a *agent.Snapshot, p auth.Principal, runID ident.ID, task string) (Answer, error) {
	if strings.TrimSpace(task) == "" || utf8.RuneCountInString(task) > MaxTask {
		return Answer{}, fault.Invalid("task", "must have 1 to %d characters", MaxTask)
	}
	sources, err := l.Sources(ctx, a.ID)
	if err != nil {
		return Answer{}, err
	}
	rights := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", p.ID, p.Scopes, p.Purpose))
	d := &Decision{AgentID: a.ID, Principal: p.ID, RunID: runID, Given: Given{
		ID: ident.New(), Permissions: fmt.Sprintf("%x", rights[:8]), Task: inspect.Mask(task), Purpose: p.Purpose, Selected: []Selected{},
	}}
	message := text.Analyze(task)
	excerpts := faqExcerpts(a, message, sources[0].refusal(p), d)
	files, err := l.readable(ctx, sources[1:], p, d)
	if err != nil {
		return Answer{}, err
	}
	excerpts = append(excerpts, relevant(files, message)...)
	for _, e := range excerpts {
		d.Selected = append(d.Selected, Selected{e.Document, e.Title, len(e.Content)})
	}
	if err := l.Store.AddContextDecision(ctx, *d); err != nil {
		return Answer{}, err
	}
	return Answer{d.ID, excerpts}, nil
}

func faqExcerpts(a *agent.Snapshot, task text.Message, refusal Refusal, d *Decision) []Excerpt {
	excerpts := []Excerpt{}
	for _, candidate := range a.Index.Match(task).Candidates {
		faq := a.FAQs[candidate.Entry]
		document := policy.Document{ID: FAQs + "/" + faq.ID, Type: "faq"}
		if refusal.Rule != "" {
			d.withhold(document, faq.Question, refusal)
		} else {
			excerpts = append(excerpts, Excerpt{document, faq.Question, faq.Answer})
		}
	}
	return excerpts
}
