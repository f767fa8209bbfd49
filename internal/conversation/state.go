package conversation

import (
	"maps"
	"slices"
	"time"

	"sahayak/internal/customer"
	"sahayak/internal/nlu/language"
	"sahayak/internal/run"
	"sahayak/internal/ticket"
)

// IdleLimit is how long a silent conversation keeps its order, proof and
// unfinished requests.
const IdleLimit = 24 * time.Hour

// The questions that the bot asks, besides an intent's own inputs.
const (
	AwaitOrder        = "orderId"
	AwaitProof        = "verification"
	AwaitConfirmation = "confirmation"
	AwaitContact      = "contact"
	AwaitChoice       = "choice"
	AwaitHandoff      = "handoff"
)

// State is what a turn leaves for the next. It holds no personal data, only
// references to it.
type State struct {
	// At is when the turn was taken, in Unix seconds.
	At       int64             `json:"at"`
	Language language.Language `json:"language,omitempty"`
	// Awaiting is the last question asked, and Offered the choices given with it.
	Awaiting string           `json:"awaiting,omitempty"`
	Offered  []run.Suggestion `json:"offered,omitempty"`
	// Pending is the message that the question is about, masked.
	Pending string `json:"pending,omitempty"`
	// Misses counts the messages in a row that the bot could not help with.
	Misses int `json:"misses,omitempty"`
	// Tasks are the unfinished requests; the first is being worked on.
	Tasks []Task `json:"tasks,omitempty"`
	// Topic is the last request about an order, which a bare number repeats.
	Topic *Topic `json:"topic,omitempty"`

	// Order was shown to be the customer's, by Proof. Mentioned was only named, and later.
	Order     string       `json:"order,omitempty"`
	Proof     customer.Ref `json:"proof,omitempty"`
	Mentioned string       `json:"mentioned,omitempty"`
	// Contact is what the customer typed, and Vouched what the store asserted.
	Contact customer.Ref `json:"contact,omitempty"`
	Vouched customer.Ref `json:"vouched,omitempty"`
	Guesses int          `json:"guesses,omitempty"`

	// Ticketed means that the conversation had unresolved tickets.
	Ticketed bool `json:"ticketed,omitempty"`
	// HeldTicket means that an approval may open a ticket between two turns.
	HeldTicket bool `json:"heldTicket,omitempty"`
	// TestTickets stand in for the tickets that a test conversation never stores.
	TestTickets []ticket.Ticket `json:"testTickets,omitempty"`
}

// Topic is an intent, and how sure the bot was of it.
type Topic struct {
	Intent     string  `json:"intent"`
	Confidence float64 `json:"confidence"`
}

// Task is a request whose inputs are being collected.
type Task struct {
	Topic
	// Summary is the message that made the request, masked.
	Summary  string `json:"summary"`
	Order    string `json:"order,omitempty"`
	Verified bool   `json:"verified,omitempty"`
	// Values are the inputs so far, masked; Contact has the phone or e-mail in them.
	Values    map[string]string `json:"values,omitempty"`
	Contact   customer.Ref      `json:"contact,omitempty"`
	Confirmed bool              `json:"confirmed,omitempty"`
	// Aside means that the confirmation was last asked after another answer.
	Aside bool `json:"aside,omitempty"`
	// Asked is the task's open question, and Failures the useless replies to it.
	Asked    string `json:"asked,omitempty"`
	Failures int    `json:"failures,omitempty"`
}

// Clone returns a State that can be changed without touching s.
func (s State) Clone() State {
	s.Tasks, s.TestTickets = slices.Clone(s.Tasks), slices.Clone(s.TestTickets)
	for i := range s.Tasks {
		s.Tasks[i].Values = maps.Clone(s.Tasks[i].Values)
	}
	return s
}

// Fresh returns the State of a conversation that starts over. The count of
// guesses stays, and so do the tickets, which belong to staff.
func (s State) Fresh() State {
	return State{Language: s.Language, Guesses: s.Guesses, Ticketed: s.Ticketed, HeldTicket: s.HeldTicket, TestTickets: s.TestTickets}
}
