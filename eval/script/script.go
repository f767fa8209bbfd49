// Package script plays scripted conversations against a server, and reports
// each expectation that a reply does not meet.
package script

import (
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
		var conversations []Conversation
		err = yaml.UnmarshalWithOptions(source, &conversations, yaml.Strict(), yaml.Validator(validator{}))
		if located, ok := errors.AsType[yaml.Error](err); ok && located.GetToken() != nil {
			return nil, fmt.Errorf("%s:%d: %s", name, located.GetToken().Position.Line, located.GetMessage())
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		all = append(all, conversations...)
	}
	return all, nil
}

// validator checks each value as it is decoded, so that a fault has a line.
type validator struct{}

func (validator) Struct(value any) error {
	switch v := value.(type) {
	case Conversation:
		switch {
		case v.Name == "":
			return faults{{"Name", "a conversation needs a name"}}
		case !slices.Contains([]string{"english", "hinglish", "hindi"}, v.Language):
			return faults{{"Language", "language must be english, hinglish or hindi"}}
		case len(v.Steps) == 0:
			return faults{{"Steps", "a conversation needs steps"}}
		}
	case Step:
		deeds := slices.DeleteFunc([]bool{v.Say != "", v.Staff != "", v.Resolve}, func(given bool) bool { return !given })
		if len(deeds) != 1 {
			return faults{{"Say", "a step needs exactly one of say, staff and resolve"}}
		}
	}
	return nil
}

// faults has the shape in which the decoder expects a validator's findings.
type faults []fault

func (f faults) Error() string { return f[0].message }

type fault struct{ field, message string }

func (f fault) StructField() string { return f.field }
func (f fault) Error() string       { return f.message }
