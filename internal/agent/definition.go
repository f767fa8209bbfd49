// Package agent is a bot as its operator configures it: settings, intents, FAQs
// and tools. Every edit makes a new version and a new immutable Snapshot, which
// is all that a request reads.
package agent

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"sahayak/internal/fault"
	"sahayak/internal/policy"
	"sahayak/internal/tool"
)

// What one agent can hold.
const (
	MaxFAQs     = 50_000
	MaxIntents  = 500
	MaxExamples = 100_000
	MaxTools    = 200
)

// Definition is one version of an agent. Each list is sorted by its Part's key.
type Definition struct {
	ID       string
	Version  int
	Settings Settings
	Intents  []Intent
	FAQs     []FAQ
	Tools    []tool.Definition
	Policy   policy.Definition
}

var validID = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

// CheckID validates the id of a new agent.
func CheckID(id string) error {
	if !validID.MatchString(id) {
		return fault.Invalid("id", "must be 1 to 64 letters, digits, hyphens or underscores")
	}
	return nil
}

// Kind names a part of a Definition.
type Kind string

// The parts of a Definition.
const (
	KindSettings Kind = "settings"
	KindIntent   Kind = "intent"
	KindFAQ      Kind = "faq"
	KindTool     Kind = "tool"
	KindPolicy   Kind = "policy"
)

// Part gives uniform access to one of a Definition's lists.
type Part[T any] struct {
	Kind Kind
	Key  func(T) string
	List func(*Definition) *[]T
}

// The lists of a Definition.
var (
	Intents = Part[Intent]{KindIntent, func(i Intent) string { return i.Name }, func(d *Definition) *[]Intent { return &d.Intents }}
	FAQs    = Part[FAQ]{KindFAQ, func(f FAQ) string { return f.ID }, func(d *Definition) *[]FAQ { return &d.FAQs }}
	Tools   = Part[tool.Definition]{KindTool, func(t tool.Definition) string { return t.Name }, func(d *Definition) *[]tool.Definition { return &d.Tools }}
)

// Search returns where key is, or would be, in the list.
func (p Part[T]) Search(d *Definition, key string) (at int, found bool) {
	return slices.BinarySearchFunc(*p.List(d), key, func(item T, key string) int { return cmp.Compare(p.Key(item), key) })
}

// Get returns the item with the key. It shares memory with d: do not change its
// slices or maps in place.
func (p Part[T]) Get(d *Definition, key string) (item T, err error) {
	at, found := p.Search(d, key)
	if !found {
		return item, fault.NotFound(string(p.Kind), key)
	}
	return (*p.List(d))[at], nil
}

// Put adds the item, or replaces the one with its key.
func (p Part[T]) Put(d *Definition, item T) {
	list := p.List(d)
	if at, found := p.Search(d, p.Key(item)); found {
		(*list)[at] = item
	} else {
		*list = slices.Insert(*list, at, item)
	}
}

// Remove deletes the item with the key.
func (p Part[T]) Remove(d *Definition, key string) error {
	at, found := p.Search(d, key)
	if !found {
		return fault.NotFound(string(p.Kind), key)
	}
	*p.List(d) = slices.Delete(*p.List(d), at, at+1)
	return nil
}

// Draft returns a copy whose lists can be edited without touching d.
func (d *Definition) Draft() *Definition {
	draft := *d
	draft.Intents, draft.FAQs, draft.Tools = slices.Clone(d.Intents), slices.Clone(d.FAQs), slices.Clone(d.Tools)
	return &draft
}

// validate checks all but the tools, which are checked as they are built.
func (d *Definition) validate() error {
	if err := d.Settings.validate(); err != nil {
		return err
	}
	examples := 0
	for _, in := range d.Intents {
		examples += len(in.Examples)
		if err := in.validate(d); err != nil {
			return about(KindIntent, in.Name, err)
		}
	}
	for _, f := range d.FAQs {
		if err := f.validate(); err != nil {
			return err
		}
	}
	for _, builtIn := range tool.BuiltIn() {
		if _, found := Tools.Search(d, builtIn.Name); !found {
			return fault.New(fault.CodeConflict, "%s is built in: disable it instead", builtIn.Name)
		}
	}
	if len(d.FAQs) > MaxFAQs || len(d.Intents) > MaxIntents || examples > MaxExamples || len(d.Tools) > MaxTools {
		return fault.New(fault.CodeTooLarge, "an agent holds at most %d FAQs, %d intents, %d examples and %d tools",
			MaxFAQs, MaxIntents, MaxExamples, MaxTools)
	}
	return nil
}

// about adds to a validation error which item it is about.
func about(kind Kind, key string, err error) error {
	if invalid, ok := errors.AsType[*fault.Error](err); ok && key != "" {
		invalid.Message += fmt.Sprintf(" (%s %.100q)", kind, key)
	}
	return err
}
