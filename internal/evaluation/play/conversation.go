// Package play plays a suite's messages against an agent, through the HTTP API:
// on a server as test runs, or in a temporary installation as real conversations.
package play

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"sahayak/internal/client"
	"sahayak/internal/customer"
	"sahayak/internal/evaluation"
	"sahayak/internal/pipeline"
)

// Conversation is one customer's exchange with an agent.
type Conversation struct {
	Client *client.Client
	// Request is sent with each message. It takes up the session of the first reply.
	Request pipeline.Request

	id string
	// leftMark means that a later conversation with the agent could go otherwise
	// for this one: a wrong guess counts against an order, or a store's own tool ran.
	leftMark bool
}

// Say sends the customer's next message.
func (c *Conversation) Say(ctx context.Context, message string) (pipeline.Response, error) {
	c.Request.Message = message
	response, err := c.Client.Run(ctx, c.Request)
	if err == nil {
		c.Request.SessionID, c.id = response.SessionID, response.ConversationID
		c.leftMark = c.leftMark || slices.ContainsFunc(response.Calls(), leavesMark)
	}
	return response, err
}

// OnServer plays each case that has messages as test runs, which change nothing.
// They store no tickets, so what a case expects of tickets is skipped.
func OnServer(ctx context.Context, suite *evaluation.Suite, server *client.Client, agentID string) error {
	const elsewhere = "needs a temporary installation: give the suite a setup, or name an agent's file"
	for i, c := range suite.Cases {
		if c.Settings != (evaluation.Settings{}) {
			return suite.Fault(evaluation.Place{"cases", i, "settings"}, elsewhere)
		}
		if j := slices.IndexFunc(c.Messages, func(step evaluation.Step) bool { return step.Say == "" }); j >= 0 {
			return suite.Fault(evaluation.Place{"cases", i, "messages", j}, elsewhere)
		}
	}
	return eachCase(suite, func(c *evaluation.Case) error {
		return (&Conversation{Client: server, Request: pipeline.Request{AgentID: agentID, Test: true}}).play(ctx, c)
	})
}

func eachCase(suite *evaluation.Suite, play func(*evaluation.Case) error) error {
	for i := range suite.Cases {
		if c := &suite.Cases[i]; c.Messages != nil {
			if err := play(c); err != nil {
				return fmt.Errorf("cases[%d]: %w", i, err)
			}
		}
	}
	return nil
}

func (c *Conversation) play(ctx context.Context, played *evaluation.Case) (err error) {
	var pairs []string
	for kind, value := range played.StandIns {
		pairs = append(pairs, "["+kind+"]", value)
	}
	standIns, turns := strings.NewReplacer(pairs...), make([]evaluation.Turn, len(played.Messages))
	for i, step := range played.Messages {
		step.Say = standIns.Replace(step.Say)
		if turns[i], err = c.take(ctx, step); err != nil {
			return fmt.Errorf("messages[%d]: %w", i, err)
		}
	}
	played.Played(turns)
	return nil
}

func (c *Conversation) take(ctx context.Context, step evaluation.Step) (turn evaluation.Turn, err error) {
	switch {
	case step.Resolve:
		err = c.resolve(ctx)
	case step.Staff != "":
		err = c.replyAsStaff(ctx, step.Staff)
	default:
		c.Request.Customer = (*customer.Contact)(step.Customer)
		var response pipeline.Response
		response, err = c.Say(ctx, step.Say)
		turn = evaluation.TurnOf(&response.Outcome)
	}
	if err != nil || !step.ExpectsTickets() || c.Request.Test {
		return turn, err
	}
	tickets, err := c.tickets(ctx)
	turn.Tickets = make([]evaluation.Ticket, len(tickets))
	for i, t := range tickets {
		turn.Tickets[i] = evaluation.Ticket{Kind: t.Kind, Reason: t.Reason, Order: t.OrderID, Priority: t.Priority}
	}
	return turn, err
}

type ticket struct{ ID, Status, Kind, Reason, OrderID, Priority string }

// tickets returns the conversation's tickets, newest first.
func (c *Conversation) tickets(ctx context.Context) ([]ticket, error) {
	return client.All[ticket](ctx, c.Client, client.Query("/api/tickets", "conversationId", c.id))
}

func (c *Conversation) unresolved(ctx context.Context) ([]ticket, error) {
	tickets, err := c.tickets(ctx)
	return slices.DeleteFunc(tickets, func(t ticket) bool { return t.Status == "resolved" }), err
}

// replyAsStaff does nothing without a ticket, which the steps after it then show.
func (c *Conversation) replyAsStaff(ctx context.Context, text string) error {
	tickets, err := c.unresolved(ctx)
	if len(tickets) > 0 {
		_, err = client.Send[client.Nothing](ctx, c.Client, http.MethodPost, client.Path("/api/tickets/%s/reply", tickets[0].ID), map[string]string{"text": text})
	}
	return err
}

func (c *Conversation) resolve(ctx context.Context) error {
	tickets, err := c.unresolved(ctx)
	for _, t := range tickets {
		if _, err := client.Send[client.Nothing](ctx, c.Client, http.MethodPost, client.Path("/api/tickets/%s/resolve", t.ID), nil); err != nil {
			return err
		}
	}
	return err
}
