package api

import (
	"context"
	"strings"

	"sahayak/internal/auth"
	"sahayak/internal/conversation"
	"sahayak/internal/customer"
	"sahayak/internal/fault"
	"sahayak/internal/ticket"
)

// TicketPath names a ticket.
type TicketPath struct {
	ID string `path:"id"`
}

type listTickets struct {
	Paging
	AgentID        string        `query:"agentId"`
	ConversationID string        `query:"conversationId"`
	Kind           ticket.Kind   `query:"kind" enum:"handoff,request"`
	Status         ticket.Status `query:"status" enum:"open,claimed,resolved"`
	Queue          bool          `query:"queue" doc:"Only unresolved tickets, the most urgent and then the oldest first."`
}

type ticketDetail struct {
	ticket.Ticket
	Owner          ticket.Owner         `json:"conversationOwner" enum:"bot,waiting,person"`
	Customer       customer.Contact     `json:"customer,omitzero" doc:"How to reach the customer. Needs the support scope."`
	DetailsContact customer.Contact     `json:"detailsContact,omitzero" doc:"The phone or e-mail that is masked in details. Needs the support scope."`
	Transcript     []conversation.Entry `json:"transcript"`
}

func (s *Server) ticketRoutes() {
	handle(s, route{"GET /api/tickets", "listTickets", auth.Read, "List tickets, newest first"}, s.listTickets, asTool)
	handle(s, route{"GET /api/tickets/{id}", "getTicket", auth.Read, "Get a ticket with its transcript"}, s.getTicket, asTool)

	at := func(action ticket.Action, summary string) route {
		return route{"POST /api/tickets/{id}/" + string(action), string(action) + "Ticket", auth.Support, summary}
	}
	for action, summary := range map[ticket.Action]string{
		ticket.Claim:   "Take a ticket",
		ticket.Release: "Put a ticket back in the queue",
		ticket.Resolve: "Close a ticket, and give the conversation back to the bot",
	} {
		handle(s, at(action, summary), func(ctx context.Context, in *TicketPath) (ticket.Ticket, error) {
			return s.workOn(ctx, ticket.Event{TicketID: in.ID, Action: action})
		}, asTool)
	}
	for action, summary := range map[ticket.Action]string{
		ticket.Reply: "Write to the customer; the bot is silent from then on",
		ticket.Note:  "Add a note that only staff see",
	} {
		handle(s, at(action, summary), func(ctx context.Context, in *struct {
			TicketPath
			IdempotencyKey string `header:"Idempotency-Key" maxLength:"200" doc:"A repeat of the same request writes nothing."`
			Body           staffMessage
		}) (ticket.Ticket, error) {
			return s.workOn(ctx, ticket.Event{TicketID: in.ID, Action: action, Text: in.Body.Text, Key: in.IdempotencyKey})
		}, asTool)
	}
}

type staffMessage struct {
	Text string `json:"text" required:"true"`
}

func (s *Server) listTickets(ctx context.Context, in *listTickets) (out page[ticket.Ticket], err error) {
	filter := ticket.Filter{ConversationID: in.ConversationID, Kind: in.Kind, Status: in.Status, Queue: in.Queue, Limit: in.Limit + 1}
	if filter.Agents, err = agentsToList(ctx, in.AgentID); err != nil {
		return out, err
	}
	id, priority, _ := strings.Cut(in.Cursor, ".")
	if filter.AfterID, filter.AfterPriority = id, ticket.Priority(priority); in.Cursor != "" && filter.AfterPriority.Rank() < 0 {
		return out, fault.Invalid("cursor", "is not one that this list gave out")
	}
	tickets, err := s.Store.Tickets(ctx, filter)
	return pageOf(tickets, in.Limit, func(t ticket.Ticket) string { return t.ID + "." + string(t.Priority) }), err
}

func (s *Server) ticket(ctx context.Context, id string) (ticket.Ticket, error) {
	t, err := s.Store.Ticket(ctx, id)
	if err == nil && !callerOf(ctx).Reaches(t.AgentID) {
		return ticket.Ticket{}, fault.NotFound("ticket", id)
	}
	return t, err
}

func (s *Server) getTicket(ctx context.Context, in *TicketPath) (out ticketDetail, err error) {
	if out.Ticket, err = s.ticket(ctx, in.ID); err != nil {
		return out, err
	}
	if out.Transcript, out.Owner, err = s.conversation(ctx, out.ConversationID); err != nil || !callerOf(ctx).Has(auth.Support) {
		return out, err
	}
	if out.Customer, err = s.Store.Contact(ctx, out.Ticket.Customer); err != nil {
		return out, err
	}
	out.DetailsContact, err = s.Store.Contact(ctx, out.Ticket.DetailsContact)
	return out, err
}

// conversation returns what has been said in a conversation, and whose it is.
func (s *Server) conversation(ctx context.Context, id string) ([]conversation.Entry, ticket.Owner, error) {
	entries, err := s.Store.Transcript(ctx, id)
	if err != nil {
		return nil, "", err
	}
	unresolved, err := s.Store.UnresolvedTickets(ctx, id)
	return entries, ticket.OwnerOf(unresolved), err
}

func (s *Server) workOn(ctx context.Context, event ticket.Event) (ticket.Ticket, error) {
	if _, err := s.ticket(ctx, event.TicketID); err != nil {
		return ticket.Ticket{}, err
	}
	caller := callerOf(ctx)
	if event.Author = caller.Name; event.Key != "" {
		event.Key = caller.ID + "\x00" + event.Key
	}
	return s.Desk.Act(ctx, event)
}
