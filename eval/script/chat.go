package script

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// chat is a conversation under way.
type chat struct {
	*store
	// last is the reply to the latest message.
	last reply
}

// reply is what scripts read of a response from /api/run.
type reply struct {
	SessionID, ConversationID string
	IntentClassification      struct{ Intent, Language string }
	ActionDecision, Awaiting  string
	FinalResponse             string
	ResponseSource            string
	ToolInvocation            invocation
	EarlierToolInvocations    []invocation
}

type invocation struct{ Result struct{ Error string } }

type storedTicket struct {
	ID, Status string
	Ticket
}

// play ends by resolving the conversation's tickets, so that the next may make
// the same requests.
func (c *chat) play(ctx context.Context, conversation Conversation) (failures []string, err error) {
	for i, step := range conversation.Steps {
		if err := c.take(ctx, step); err != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, err)
		}
		var unmet shortfalls
		if step.Say != "" {
			unmet.checkReply(step, cmp.Or(step.Language, conversation.Language), c.last)
		}
		if step.Tickets != nil || step.Ticket != nil {
			tickets, err := c.tickets(ctx)
			if err != nil {
				return nil, err
			}
			unmet.checkTickets(step, tickets)
		}
		for _, fault := range unmet {
			failures = append(failures, fmt.Sprintf("step %d, %q: %s; the reply was %q", i+1, step.Say, fault, c.last.FinalResponse))
		}
	}
	return failures, c.take(ctx, Step{Resolve: true})
}

func (c *chat) take(ctx context.Context, step Step) error {
	if step.Say != "" {
		return c.say(ctx, step)
	}
	tickets, err := c.tickets(ctx)
	for _, t := range slices.DeleteFunc(tickets, func(t storedTicket) bool { return t.Status == "resolved" }) {
		if !step.Resolve {
			return c.call(ctx, "POST /api/tickets/"+t.ID+"/reply", map[string]string{"text": step.Staff}, nil)
		}
		if err := c.call(ctx, "POST /api/tickets/"+t.ID+"/resolve", nil, nil); err != nil {
			return err
		}
	}
	return err
}

func (c *chat) say(ctx context.Context, step Step) error {
	request := struct {
		Message   string    `json:"message"`
		AgentID   string    `json:"agentId"`
		SessionID string    `json:"sessionId,omitempty"`
		Customer  *Customer `json:"customer,omitempty"`
	}{step.Say, c.agentID, c.last.SessionID, step.Customer}
	c.last = reply{}
	err := c.call(ctx, "POST /api/run", request, &c.last)
	for _, call := range append(c.last.EarlierToolInvocations, c.last.ToolInvocation) {
		c.guessedAt = c.guessedAt || call.Result.Error == "not_found"
	}
	return err
}

// tickets returns the conversation's tickets, newest first.
func (c *chat) tickets(ctx context.Context) ([]storedTicket, error) {
	if c.last.ConversationID == "" {
		return nil, nil
	}
	var page struct{ Items []storedTicket }
	err := c.call(ctx, "GET /api/tickets?conversationId="+c.last.ConversationID, nil, &page)
	return page.Items, err
}

// shortfalls collects a step's unmet expectations.
type shortfalls []string

func (f *shortfalls) expect(name, got, want string) {
	if got = cmp.Or(got, "nothing"); want != "" && got != want {
		*f = append(*f, fmt.Sprintf("%s is %s, want %s", name, got, want))
	}
}

func (f *shortfalls) checkReply(step Step, language string, got reply) {
	f.expect("intent", got.IntentClassification.Intent, step.Intent)
	f.expect("language", got.IntentClassification.Language, language)
	f.expect("action", got.ActionDecision, step.Action)
	f.expect("awaiting", got.Awaiting, step.Awaiting)
	f.expect("source", got.ResponseSource, step.Source)
	if silent := step.Source == "none"; silent != (got.FinalResponse == "") {
		*f = append(*f, "a reply is empty when, and only when, its source is expected to be none")
	}
	holds := func(words string) bool {
		return strings.Contains(strings.ToLower(got.FinalResponse), strings.ToLower(words))
	}
	for _, words := range step.Has {
		if !holds(words) {
			*f = append(*f, fmt.Sprintf("%q is missing", words))
		}
	}
	for _, words := range step.Lacks {
		if holds(words) {
			*f = append(*f, fmt.Sprintf("%q must not appear", words))
		}
	}
}

func (f *shortfalls) checkTickets(step Step, tickets []storedTicket) {
	if step.Tickets != nil {
		f.expect("the number of tickets", strconv.Itoa(len(tickets)), strconv.Itoa(*step.Tickets))
	}
	switch want := step.Ticket; {
	case want == nil:
	case len(tickets) == 0:
		*f = append(*f, "there is no ticket")
	default:
		f.expect("the ticket's kind", tickets[0].Kind, want.Kind)
		f.expect("the ticket's reason", tickets[0].Reason, want.Reason)
		f.expect("the ticket's order", tickets[0].Order, want.Order)
		f.expect("the ticket's priority", tickets[0].Priority, want.Priority)
	}
}
