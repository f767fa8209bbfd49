package api

import (
	"context"

	"sahayak/internal/auth"
	"sahayak/internal/conversation"
	"sahayak/internal/fault"
	"sahayak/internal/reply"
	"sahayak/internal/run"
	"sahayak/internal/ticket"
)

// AgentFilter narrows figures to one agent.
type AgentFilter struct {
	AgentID string `query:"agentId" doc:"By default, all agents."`
}

type transcript struct {
	ID      string               `json:"id"`
	AgentID string               `json:"agentId"`
	Owner   ticket.Owner         `json:"conversationOwner" enum:"bot,waiting,person"`
	Items   []conversation.Entry `json:"items"`
}

// inboxRoutes serves what staff look up beside the tickets and the log.
func (s *Server) inboxRoutes() {
	handle(s, route{"GET /api/tickets/count", "countTickets", auth.Read, "Count the unresolved tickets"},
		func(ctx context.Context, in *AgentFilter) (ticket.Counts, error) {
			agents, err := agentsToList(ctx, in.AgentID)
			if err != nil {
				return ticket.Counts{}, err
			}
			return s.Store.CountTickets(ctx, agents)
		}, asTool)
	handle(s, route{"GET /api/conversations/{id}", "getConversation", auth.Read, "Get a conversation's transcript, with staff notes"}, s.getConversation, asTool)
	handle(s, route{"GET /api/replies", "getReplies", auth.Read, "Get the shipped wording of the bot's own lines, by name"},
		func(context.Context, *struct{}) (map[reply.Line]reply.Text, error) { return reply.Shipped(), nil })
}

func (s *Server) getConversation(ctx context.Context, in *struct {
	ID string `path:"id"`
}) (out transcript, err error) {
	runs, _, err := s.Store.Runs(ctx, run.Filter{Kind: run.Chat, Conversations: []string{in.ID}, Limit: 1})
	if err != nil {
		return out, err
	}
	if len(runs) == 0 || !callerOf(ctx).Reaches(runs[0].AgentID) {
		return out, fault.NotFound("conversation", in.ID)
	}
	out.ID, out.AgentID = in.ID, runs[0].AgentID
	out.Items, out.Owner, err = s.conversation(ctx, in.ID)
	return out, err
}
