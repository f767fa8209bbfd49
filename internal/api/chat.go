package api

import (
	"cmp"
	"context"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"sahayak/internal/conversation"
	"sahayak/internal/fault"
	"sahayak/internal/guard/pii"
	"sahayak/internal/live"
	"sahayak/internal/run"
	"sahayak/internal/ticket"
)

// maxHistoryBytes is how much text a customer's history holds.
const maxHistoryBytes = 256 << 10

// ChatSession names the caller's own conversation. The session id travels in a
// header, since URLs end up in logs.
type ChatSession struct {
	AgentQuery
	SessionID string `header:"X-Session-ID" required:"true" maxLength:"200"`
	Test      bool   `query:"test" doc:"For a conversation of test runs."`
}

type history struct {
	Owner ticket.Owner         `json:"conversationOwner" enum:"bot,waiting,person"`
	Items []conversation.Entry `json:"items"`
}

type rating struct {
	RunID string `json:"runId" required:"true"`
	run.Rating
}

// chatRoutes serves the customer's side of a conversation, besides /api/run.
func (s *Server) chatRoutes() {
	s.OPTIONS("/api/chat/:any", s.preflight)
	handle(s, route{"GET /api/chat/history", "getHistory", public, "Reload a conversation"}, s.getHistory)
	register(s, route{"GET /api/chat/events", "followChat", public, "Receive staff replies as server-sent events"}, s.followChat)
	handleEmpty(s, route{"POST /api/chat/rating", "rateReply", public, "Rate a reply"}, s.rateReply, changesNothing)
}

// ownConversation returns the id of the conversation that the session opens.
func (s *Server) ownConversation(ctx context.Context, in ChatSession) (string, error) {
	caller := callerOf(ctx)
	a, err := s.Pipeline.Admit(caller, in.AgentID)
	if err != nil {
		return "", err
	}
	id := conversation.Session{ID: in.SessionID, AgentID: a.ID, Owner: caller.ID, Test: in.Test || caller.IsUser()}.ConversationID()
	latest, err := s.Store.Latest(ctx, id)
	if err == nil && latest.Turn == 0 {
		err = &fault.Error{Code: fault.CodeNotFound, Field: "X-Session-ID", Message: "opens no conversation"}
	}
	return id, err
}

func (s *Server) getHistory(ctx context.Context, in *struct{ ChatSession }) (history, error) {
	id, err := s.ownConversation(ctx, in.ChatSession)
	if err != nil {
		return history{}, err
	}
	entries, owner, err := s.conversation(ctx, id)
	return history{owner, latestThatFit(conversation.ForCustomer(entries))}, err
}

// latestThatFit bounds a reply that anyone can ask for and then leave unread.
func latestThatFit(entries []conversation.Entry) []conversation.Entry {
	left := maxHistoryBytes
	for i, entry := range slices.Backward(entries) {
		if left -= len(entry.Text); left < 0 {
			return slices.Clone(entries[i+1:])
		}
	}
	return entries
}

func (s *Server) followChat(ctx context.Context, in *struct {
	ChatSession
	After       string `query:"after" doc:"The id of the last entry that the client has. Without it, all staff entries are sent."`
	LastEventID string `header:"Last-Event-ID" doc:"In place of after."`
}) (*huma.StreamResponse, error) {
	id, err := s.ownConversation(ctx, in.ChatSession)
	if err != nil {
		return nil, err
	}
	after, err := idCursor("after", cmp.Or(in.LastEventID, in.After))
	if err != nil {
		return nil, err
	}
	return s.stream(live.Conversation(id), func(send sender) error {
		entries, err := s.Store.StaffEntries(ctx, id, after)
		for _, entry := range conversation.ForCustomer(entries) {
			send(entry.ID.String(), entry)
			after = entry.ID
		}
		return err
	})
}

func (s *Server) rateReply(ctx context.Context, in *struct {
	ChatSession
	Body rating
}) error {
	id, err := s.ownConversation(ctx, in.ChatSession)
	if err != nil {
		return err
	}
	rated, err := s.findRun(ctx, in.Body.RunID, func(r run.Run) bool { return r.ConversationID == id })
	if err != nil {
		return err
	}
	return s.Store.Rate(ctx, rated.ID, run.Rating{Helpful: in.Body.Helpful, Comment: pii.MaskText(in.Body.Comment)})
}
