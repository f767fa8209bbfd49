package agent

import (
	"context"
	"reflect"
	"regexp"
	"slices"

	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/policy"
	"sahayak/internal/tool"
)

// Snapshot is a Definition compiled for serving. It is never changed.
type Snapshot struct {
	Definition
	Classifier *intent.Model
	Index      *faq.Index
	Toolset    tool.Set
	Rulebook   *policy.Policy
	Schedule   *Schedule
	// Patterns holds the compiled Pattern of each Input.
	Patterns map[string]*regexp.Regexp

	fingerprint string
	head        Head
}

// Intent returns the named intent, or nil.
func (s *Snapshot) Intent(name string) *Intent {
	if at, found := Intents.Search(&s.Definition, name); found {
		return &s.Intents[at]
	}
	return nil
}

// Compiler turns definitions into snapshots.
type Compiler struct {
	Models *Models
	Tools  tool.Builder
}

// Compile validates d and builds its Snapshot, taking from previous whatever d
// has not changed. previous may be nil.
func (c Compiler) Compile(ctx context.Context, d *Definition, previous *Snapshot) (*Snapshot, error) {
	if previous == nil {
		previous = &Snapshot{}
	}
	s, err := c.untrained(d, previous)
	if err != nil {
		return nil, err
	}
	if s.Index, err = c.index(ctx, d, previous); err != nil {
		return nil, err
	}
	s.Classifier, s.fingerprint, err = c.Models.classifier(ctx, d.Examples())
	return s, err
}

// untrained validates d and builds all of its Snapshot but the index and the classifier.
func (c Compiler) untrained(d *Definition, previous *Snapshot) (*Snapshot, error) {
	if err := d.validate(); err != nil {
		return nil, err
	}
	s := &Snapshot{Definition: *d, Patterns: patterns(d.Intents)}
	var err error
	if s.Schedule, err = d.Settings.Hours.compile(); err != nil {
		return nil, err
	}
	if s.Toolset, err = c.toolset(d, previous.Toolset); err != nil {
		return nil, err
	}
	s.Rulebook, err = policy.Compile(d.Policy, s.Toolset, c.Tools.Outbound)
	return s, err
}

func (c Compiler) toolset(d *Definition, previous tool.Set) (tool.Set, error) {
	set := tool.Set{}
	for _, definition := range d.Tools {
		built := previous[definition.Name]
		if built == nil || !reflect.DeepEqual(built.Definition, definition) {
			var err error
			if built, err = c.Tools.Build(d.ID, definition); err != nil {
				return nil, about(KindTool, definition.Name, err)
			}
		}
		set[definition.Name] = built
	}
	return set, nil
}

func (c Compiler) index(ctx context.Context, d *Definition, previous *Snapshot) (*faq.Index, error) {
	matchesAlike := func(a, b FAQ) bool {
		return a.Question == b.Question && a.Answer == b.Answer && slices.Equal(a.Phrasings, b.Phrasings)
	}
	if previous.Index != nil && slices.EqualFunc(d.FAQs, previous.FAQs, matchesAlike) {
		return previous.Index, nil
	}
	topics, err := c.Models.topics(ctx)
	if err != nil {
		return nil, err
	}
	entries := make([]faq.Entry, len(d.FAQs))
	for i, f := range d.FAQs {
		entries[i] = faq.Entry{Question: f.Question, Answer: f.Answer, Phrasings: f.Phrasings}
	}
	return faq.Build(topics, entries, c.Models.FAQOptions), nil
}

func patterns(intents []Intent) map[string]*regexp.Regexp {
	compiled := map[string]*regexp.Regexp{}
	for _, in := range intents {
		for _, input := range in.Inputs {
			if in.Action == ToolCall && input.Kind == InputPattern {
				compiled[input.Pattern] = regexp.MustCompile(input.Pattern) // validated before
			}
		}
	}
	return compiled
}
