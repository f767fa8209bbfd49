package agentfile

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"

	"sahayak/internal/agent"
	"sahayak/internal/fault"
	"sahayak/internal/tool"
	"sahayak/internal/yamlfile"
)

// Options say how to apply a file.
type Options struct {
	By agent.Revision
	// Secret gives the value of a variable that a credential names, or "". It may be nil.
	Secret func(variable string) string
	// DryRun checks and compares, and changes nothing.
	DryRun bool
	// IfVersion, unless it is 0, is the version that the agent must still have.
	IfVersion int
}

// Submission is a file on its way to a server.
type Submission struct {
	File    string            `json:"file" required:"true" doc:"The YAML. The path's id is used in place of the file's."`
	Secrets map[string]string `json:"secrets,omitempty" doc:"Values for the variables that its credentials name. Without one, the stored credential is kept."`
	Summary string            `json:"summary,omitempty" maxLength:"200" doc:"Why, for the history."`
}

// Result is what applying a file did, or in a dry run would do.
type Result struct {
	AgentID string         `json:"agentId"`
	Version int            `json:"version" doc:"The one that serves now; 0 if there is none."`
	Created bool           `json:"created"`
	Changes []agent.Change `json:"changes"`
}

// Apply makes the agent f.ID what the file says, as one version, and creates it if
// need be. What the file lacks is removed. If nothing differs there is no version.
func (f *File) Apply(ctx context.Context, agents *agent.Registry, options Options) (Result, error) {
	if err := agent.CheckID(f.ID); err != nil {
		return Result{}, err
	}
	current, err := agents.Get(f.ID)
	result := Result{AgentID: f.ID, Created: err != nil}
	if result.Created {
		current = &agent.Snapshot{}
	}
	change := func(d *agent.Definition) error {
		if options.IfVersion != 0 && options.IfVersion != d.Version {
			return fault.New(fault.CodeConflict, "the agent is at version %d, not %d", d.Version, options.IfVersion)
		}
		next, err := f.definition(d, options.Secret)
		if err == nil {
			result.Changes = append([]agent.Change{}, agent.Diff(d, next)...)
			*d = *next
		}
		return err
	}
	switch {
	case options.DryRun:
		err = agents.Check(current, change)
	case result.Created:
		first := &agent.Definition{}
		if err = change(first); err == nil {
			current, err = agents.Create(ctx, first, options.By)
		}
	default:
		current, err = agents.Edit(ctx, f.ID, options.By, change)
	}
	if err != nil {
		return Result{}, err
	}
	result.Version = current.Version
	return result, nil
}

// definition returns the agent that the file describes. Whatever reads the same as
// in stored is taken from there, so that an empty list for none is no change.
func (f *File) definition(stored *agent.Definition, lookUp func(string) string) (*agent.Definition, error) {
	rules, settings := f.Policy, stored.Settings
	rules.Halted = stored.Policy.Halted
	if !bytes.Equal(reading(f.Settings), reading(writtenSettings(settings))) {
		settings = f.Settings
	}
	d := &agent.Definition{
		ID: f.ID, Version: stored.Version, FAQs: f.faqs(stored),
		Settings: settings, Policy: unlessAlike(rules, stored.Policy),
	}
	if len(f.Intents) > agent.MaxIntents || len(f.Tools) > agent.MaxTools {
		return nil, fault.New(fault.CodeTooLarge, "an agent holds at most %d intents and %d tools", agent.MaxIntents, agent.MaxTools)
	}
	for _, in := range f.Intents {
		if err := d.CheckNameIsDistinct(in); err != nil {
			return nil, err
		}
		before, _ := agent.Intents.Get(stored, in.Name)
		if bytes.Equal(reading(in), reading(writtenIntent(before))) {
			in = before
		}
		agent.Intents.Put(d, in)
	}
	for _, t := range f.tools() {
		before, _ := agent.Tools.Get(stored, t.Name)
		if err := fillCredentials(&t, before, lookUp); err != nil {
			return nil, err
		}
		if maps.Equal(t.Credentials, before.Credentials) {
			t = unlessAlike(t, before)
		}
		agent.Tools.Put(d, t)
	}
	return d, nil
}

// tools adds what a file may leave out: a built-in tool, or its shipped parts.
func (f *File) tools() []tool.Definition {
	tools := slices.Clone(f.Tools)
	for _, builtIn := range tool.BuiltIn() {
		at := slices.IndexFunc(tools, func(t tool.Definition) bool { return t.Name == builtIn.Name })
		if at < 0 {
			tools = append(tools, builtIn)
			continue
		}
		t := &tools[at]
		if t.Parameters == nil {
			t.Parameters = builtIn.Parameters
		}
		// An export always has the category, and leaves out only what has been cleared.
		if t.Category == "" {
			t.Category, t.Description = builtIn.Category, cmp.Or(t.Description, builtIn.Description)
			if t.ActionWords == nil {
				t.ActionWords = builtIn.ActionWords
			}
		}
	}
	return tools
}

// faqs gives each FAQ the id of the stored one that asks the same.
func (f *File) faqs(stored *agent.Definition) []agent.FAQ {
	ids := make(map[string]string, len(stored.FAQs))
	for _, faq := range stored.FAQs {
		ids[agent.Sameness(faq.Question)] = faq.ID
	}
	var faqs []agent.FAQ
	for _, written := range f.FAQs {
		faq := agent.FAQ(written)
		faq.Tidy()
		if faq.ID = ids[agent.Sameness(faq.Question)]; faq.ID == "" {
			faq.ID = agent.NewFAQ().ID
		} else {
			before, _ := agent.FAQs.Get(stored, faq.ID)
			faq = unlessAlike(faq, before)
		}
		faqs = append(faqs, faq)
	}
	slices.SortFunc(faqs, func(a, b agent.FAQ) int { return cmp.Compare(a.ID, b.ID) })
	return faqs
}

func unlessAlike[T any](written, stored T) T {
	if reflect.DeepEqual(written, stored) || bytes.Equal(reading(written), reading(stored)) {
		return stored
	}
	return written
}

func reading(v any) []byte {
	text, _ := yamlfile.Marshal(v) // it was decoded from JSON or YAML
	return text
}
