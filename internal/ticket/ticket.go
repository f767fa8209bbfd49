// Package ticket is the work that the bot leaves for people, and what they do
// with it.
package ticket

import (
	"slices"
	"time"

	"sahayak/internal/customer"
	"sahayak/internal/ident"
	"sahayak/internal/nlu/language"
)

// Kind says what a ticket asks of staff.
type Kind string

// A handoff asks for a person to join the conversation; a request, such as a
// refund, asks for something to be done.
const (
	Handoff Kind = "handoff"
	Request Kind = "request"
)

// Status is how far staff have got.
type Status string

// The statuses, in order.
const (
	Open     Status = "open"
	Claimed  Status = "claimed"
	Resolved Status = "resolved"
)

// Priority orders the inbox.
type Priority string

// The priorities, least pressing first.
const (
	Low    Priority = "low"
	Normal Priority = "normal"
	High   Priority = "high"
	Urgent Priority = "urgent"
)

// Priorities lists them by Rank.
var Priorities = []Priority{Urgent, High, Normal, Low}

// Rank is 0 for the most pressing priority, and -1 for an unknown one.
func (p Priority) Rank() int { return slices.Index(Priorities, p) }

// Ticket is one thing for staff to do. Its texts are masked.
type Ticket struct {
	ID             string            `json:"id" doc:"The number that the customer was given, such as TKT-1001."`
	AgentID        string            `json:"agentId"`
	ConversationID string            `json:"conversationId"`
	RunID          ident.ID          `json:"runId" doc:"The run that opened it."`
	Kind           Kind              `json:"kind" enum:"handoff,request"`
	Reason         string            `json:"reason" doc:"The intent behind it, or why the bot gave up."`
	Summary        string            `json:"summary" doc:"The customer's message."`
	Language       language.Language `json:"language"`
	Priority       Priority          `json:"priority" enum:"low,normal,high,urgent"`
	Status         Status            `json:"status" enum:"open,claimed,resolved"`
	OrderID        string            `json:"orderId,omitempty" doc:"An order that the customer was shown to own."`
	Details        map[string]string `json:"details,omitempty" doc:"The inputs that the bot collected, and any unverifiedOrder that the customer named."`
	Assignee       string            `json:"assignee,omitempty"`
	Replied        bool              `json:"replied" doc:"Staff have written to the customer, so the bot is silent."`
	CreatedAt      time.Time         `json:"createdAt"`
	UpdatedAt      time.Time         `json:"updatedAt"`

	// Customer is how to reach the customer. DetailsContact holds a phone or
	// e-mail that is masked in Details, such as a new number for a delivery.
	Customer       customer.Ref `json:"-"`
	DetailsContact customer.Ref `json:"-"`
}

// Filter selects tickets. Zero fields select everything.
type Filter struct {
	// Agents is nil for all agents.
	Agents         []string
	ConversationID string
	Kind           Kind
	Status         Status
	// Queue lists only unresolved tickets, most urgent and then oldest first.
	// Otherwise the newest come first.
	Queue bool
	// The last ticket of the page before.
	AfterID       string
	AfterPriority Priority
	Limit         int
}

// Owner says who a conversation belongs to.
type Owner string

// While a conversation is Waiting the bot still helps; once it is WithPerson
// the bot is silent.
const (
	WithBot    Owner = "bot"
	Waiting    Owner = "waiting"
	WithPerson Owner = "person"
)

// OwnerOf derives a conversation's owner from its unresolved tickets.
func OwnerOf(unresolved []Ticket) Owner {
	owner := WithBot
	for _, t := range unresolved {
		if t.Replied {
			return WithPerson
		}
		if t.Kind == Handoff {
			owner = Waiting
		}
	}
	return owner
}
