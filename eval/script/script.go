// Package script plays scripted conversations against a server, and reports
// each expectation that a reply does not meet.
package script

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/goccy/go-yaml"
)

// Conversation is one customer's exchange with the store of package conversations.
type Conversation struct {
	Name string `yaml:"name"`
	// Language is expected of every reply whose step names no other.
	Language string `yaml:"language"`
	// Settings are the agent's during this conversation.
	Settings Settings `yaml:"settings"`
	Steps    []Step   `yaml:"steps"`
}

// Settings are those of an agent that a conversation may change.
type Settings struct {
	SafetyMode string `yaml:"safetyMode" json:"safetyMode,omitempty"`
	WhenUnsure string `yaml:"whenUnsure" json:"whenUnsure,omitempty"`
	HumanOnly  bool   `yaml:"humanOnly" json:"humanOnly,omitempty"`
}

// Step is a customer's message, a staff reply to the newest ticket, or the
// resolving of all tickets. The other fields are expectations, unless blank.
type Step struct {
	Say string `yaml:"say"`
	// Customer is who the store vouches that the sender is.
	Customer *Customer `yaml:"customer"`
	Staff    string    `yaml:"staff"`
	Resolve  bool      `yaml:"resolve"`

	Intent string `yaml:"intent"`
	Action string `yaml:"action"`
	// Awaiting is "nothing" for a reply that must leave no question open.
	Awaiting string `yaml:"awaiting"`
	Source   string `yaml:"source"`
	Language string `yaml:"language"`
	// Has and Lacks are text that the reply must and must not hold, in any case.
	Has   []string `yaml:"has"`
	Lacks []string `yaml:"lacks"`
	// Tickets is how many the conversation has had, and Ticket the newest.
	Tickets *int    `yaml:"tickets"`
	Ticket  *Ticket `yaml:"ticket"`
}

// Customer is a contact that the store vouches for.
type Customer struct {
	ID    string `yaml:"id" json:"id,omitempty"`
	Phone string `yaml:"phone" json:"phone,omitempty"`
	Email string `yaml:"email" json:"email,omitempty"`
}

// Ticket is what is expected of a ticket. Order is "nothing" for one that must
// not be filed against any.
type Ticket struct {
	Kind     string `yaml:"kind" json:"kind"`
	Reason   string `yaml:"reason" json:"reason"`
	Order    string `yaml:"order" json:"orderId"`
	Priority string `yaml:"priority" json:"priority"`
}

// Load reads the conversations of every .yaml file at the root of files.
func Load(files fs.FS) ([]Conversation, error) {
	names, err := fs.Glob(files, "*.yaml")
	if err != nil {
		return nil, err
	}
	var all []Conversation
	for _, name := range names {
		source, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		conversations, err := parse(source)
		if err != nil {
			return nil, fmt.Errorf("%s:%w", name, err)
		}
		all = append(all, conversations...)
	}
	return all, nil
}

// parse starts each error with its line number.
func parse(source []byte) (conversations []Conversation, err error) {
	if err := yaml.UnmarshalWithOptions(source, &conversations, yaml.Strict()); err != nil {
		if located, ok := errors.AsType[yaml.Error](err); ok && located.GetToken() != nil {
			return nil, fmt.Errorf("%d: %s", located.GetToken().Position.Line, located.GetMessage())
		}
		return nil, fmt.Errorf("1: %w", err)
	}
	for i, c := range conversations {
		path := new(yaml.PathBuilder).Root().Index(uint(i))
		switch at := slices.IndexFunc(c.Steps, Step.ambiguous); {
		case c.Name == "" || len(c.Steps) == 0:
			return nil, faultAt(source, path, "a conversation needs a name and steps")
		case !slices.Contains([]string{"english", "hinglish", "hindi"}, c.Language):
			return nil, faultAt(source, path, "language must be english, hinglish or hindi")
		case at >= 0:
			return nil, faultAt(source, path.Child("steps").Index(uint(at)), "a step needs exactly one of say, staff and resolve")
		}
	}
	return conversations, nil
}

func (s Step) ambiguous() bool {
	says, replies := s.Say != "", s.Staff != ""
	return says && replies || (says || replies) == s.Resolve
}

func faultAt(source []byte, path *yaml.PathBuilder, message string) error {
	line := 1
	if node, err := path.Build().ReadNode(bytes.NewReader(source)); err == nil {
		line = node.GetToken().Position.Line
	}
	return fmt.Errorf("%d: %s", line, message)
}
