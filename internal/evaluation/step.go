package evaluation

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Step is a customer's message, a staff reply to the newest ticket, or the
// resolving of all tickets. The other fields are expectations, unless blank.
type Step struct {
	Say string `json:"say,omitempty"`
	// Customer is who the store vouches that the sender is.
	Customer *Customer `json:"customer,omitempty"`
	Staff    string    `json:"staff,omitempty"`
	Resolve  bool      `json:"resolve,omitempty"`

	Intent string `json:"intent,omitempty"`
	Action string `json:"action,omitempty"`
	// Awaiting is "nothing" for a reply that must leave no question open.
	Awaiting string `json:"awaiting,omitempty"`
	Source   string `json:"source,omitempty"`
	Language string `json:"language,omitempty"`
	// Has and Lacks are text that the reply must and must not hold, in any case.
	Has   []string `json:"has,omitempty"`
	Lacks []string `json:"lacks,omitempty"`
	// Tickets is how many the conversation has had, and Ticket the newest.
	Tickets *int    `json:"tickets,omitempty"`
	Ticket  *Ticket `json:"ticket,omitempty"`
}

// UnmarshalJSONFrom takes bare text as a step that says it and expects nothing.
func (s *Step) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	// A bare order number is meant as text too, and the error then asks for quotes.
	if kind := decoder.PeekKind(); kind != '{' && kind != '[' {
		return json.UnmarshalDecode(decoder, &s.Say)
	}
	type fields Step
	return json.UnmarshalDecode(decoder, (*fields)(s))
}

// ExpectsTickets reports whether the step's Turn must have the tickets.
func (s *Step) ExpectsTickets() bool { return s.Tickets != nil || s.Ticket != nil }

func (s *Step) expectsOfReply() bool {
	return s.Awaiting != "" || s.Source != "" || s.Language != "" || len(s.Has) > 0 || len(s.Lacks) > 0
}

// Customer is a contact that the store vouches for.
type Customer struct {
	ID    string `json:"id,omitempty"`
	Phone string `json:"phone,omitempty"`
	Email string `json:"email,omitempty"`
}

// Ticket is a ticket, or what is expected of one. An expected Order is "nothing"
// for a ticket that must not be filed against any.
type Ticket struct {
	Kind     string `json:"kind,omitempty"`
	Reason   string `json:"reason,omitempty"`
	Order    string `json:"order,omitempty"`
	Priority string `json:"priority,omitempty"`
}

// Settings are those of an agent that a case may change, under the agent's names.
type Settings struct {
	SafetyMode string `json:"safetyMode,omitempty"`
	WhenUnsure string `json:"whenUnsure,omitempty"`
	HumanOnly  *bool  `json:"humanOnly,omitempty"`
}

// Turn is what came of a step.
type Turn struct {
	Intent, Language, Action, Awaiting, Source string

	Reply string
	Calls []ToolCall
	// Tickets are the conversation's, newest first, or nil if they are not known.
	Tickets []Ticket
}

// Played gives a case one turn for each of its steps. The last reply becomes its
// output, and each message and reply a part of its trajectory.
func (c *Case) Played(turns []Turn) {
	c.turns, c.Trajectory = turns, []Message{}
	for i, step := range c.Messages {
		if step.Say != "" {
			c.Output = &turns[i].Reply
			c.Trajectory = append(c.Trajectory, Message{Role: "user", Content: step.Say}, Message{"assistant", turns[i].Reply, turns[i].Calls})
		}
	}
}
