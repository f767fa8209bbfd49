// Package dialogue decides what to do about a message, given what has been said
// before. What each intent needs is data; this package knows none by name.
//
// Read classifies a message. Turn.Respond then takes it as the answer to the last
// question (answer.go, task_answer.go) or as new requests (request.go). A request
// that needs a tool becomes a task, which task.go advances until it has to ask.
package dialogue

import (
	"context"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/customer"
	"sahayak/internal/gate"
	"sahayak/internal/guard/pii"
	"sahayak/internal/guard/safety"
	"sahayak/internal/nlu/slot"
	"sahayak/internal/nlu/text"
	"sahayak/internal/reply"
	"sahayak/internal/run"
	"sahayak/internal/ticket"
)

// maxFailures is how often the bot fails at one thing before it gets a person.
const maxFailures = 2

// Turn is one message in its conversation. The caller fills in the exported
// fields but Reply; Respond updates State, Tickets and Contacts.
type Turn struct {
	Agent     *agent.Snapshot
	Message   text.Message
	Masked    string
	Personal  []pii.Span
	Reading   Reading
	Safety    safety.Report
	Threshold float64
	Now       time.Time
	// Advisor is nil for an agent without a language model.
	Advisor Advisor
	// Key is the same whenever this turn is taken again.
	Key string

	State    conversation.State
	Tickets  ticket.Folder
	Contacts customer.Book
	Gate     gate.Turn

	Reply Reply

	// before is the State's last question and its count of misses, which a turn
	// clears unless it sets them again.
	before  conversation.State
	given   customer.Contact
	numbers []slot.OrderNumber
	// started counts the tasks that this message began. They lead State.Tasks.
	started int
	// corrected means that the message gave the task in hand a new order number.
	corrected bool
	// ticketOpened means that staff now need a way to reach the customer.
	ticketOpened bool
	// keepGiven means that an input was filled with the given contact, masked.
	keepGiven bool
	// held keeps an unfinished task from asking its question this turn.
	held bool
	// plainly makes the bot use the shipped wording.
	plainly bool
}

// Respond works out the Reply.
func (t *Turn) Respond(ctx context.Context) error {
	t.before = t.State
	t.given, t.numbers = givenContact(t.Message, t.Personal), t.orderNumbers(t.Message)
	if t.Safety.Status != safety.Blocked {
		t.State.Awaiting, t.State.Offered, t.State.Pending, t.State.Misses = "", nil, "", 0
	}

	switch {
	case t.Safety.Threat():
		return t.threatened(ctx)
	case t.WithPerson():
		t.updateContact()
		t.Silence()
		return nil
	case t.Safety.Status == safety.Blocked:
		t.Reply.Action = agent.Block
		t.say(reply.Blocked, nil)
		return nil
	}

	answered, err := t.takeAnswer(ctx)
	if err == nil && !answered {
		err = t.takeRequests(ctx)
	}
	if err == nil {
		err = t.work(ctx)
	}
	t.askForContact()
	return err
}

func (t *Turn) takeRequests(ctx context.Context) error {
	if t.Agent.Settings.HumanOnly {
		return t.escalate(ctx, reasonHumanOnly, ticket.Normal)
	}
	t.noteOrder()
	if t.Reading.declined != nil {
		if err := t.decline(ctx, t.Reading.declined); err != nil {
			return err
		}
	} else if t.followUp() {
		return nil
	}
	for _, r := range t.Reading.requests {
		if err := t.take(ctx, t.reconsider(ctx, r)); err != nil {
			return err
		}
	}
	return nil
}

// WithPerson reports whether staff have the conversation.
func (t *Turn) WithPerson() bool { return ticket.OwnerOf(t.Tickets.Unresolved) == ticket.WithPerson }

// Silence drops whatever the bot was about to say or ask.
func (t *Turn) Silence() {
	t.Reply = Reply{Action: agent.Escalate, Source: run.FromNobody, Invocations: t.Reply.Invocations, ToolTime: t.Reply.ToolTime, Continues: t.Reply.Continues}
	t.State.Awaiting, t.State.Offered, t.State.Tasks = "", nil, nil
}

// Withhold replaces a reply that the guard refused with a handoff. A request that
// the turn filed stands, so the customer is still told its number.
func (t *Turn) Withhold(ctx context.Context) error {
	t.Silence()
	t.Reply.Source, t.plainly = "", true
	for _, opened := range t.Tickets.Opened() {
		if opened.Kind == ticket.Request {
			t.say(reply.Filed, reply.Values{"ticket": opened.ID})
		}
	}
	err := t.escalate(ctx, reasonUnbackedReply, ticket.Normal)
	t.askForContact()
	return err
}
