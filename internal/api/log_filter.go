package api

import (
	"context"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/fault"
	"sahayak/internal/guard/pii"
	"sahayak/internal/guard/safety"
	"sahayak/internal/ident"
	"sahayak/internal/run"
)

// LogFilter selects runs.
type LogFilter struct {
	Kind           run.Kind      `query:"kind" enum:"chat,model,plan,gate,mcp,context,reported"`
	AgentID        string        `query:"agentId"`
	Intent         string        `query:"intent"`
	Action         agent.Action  `query:"action" enum:"answer,tool_call,escalate,block"`
	Status         safety.Status `query:"status" enum:"passed,flagged,blocked"`
	Gap            run.Gap       `query:"gap" enum:"unanswered,unsure" doc:"Messages that the bot had no answer to, or did not understand."`
	ConversationID string        `query:"conversationId"`
	SessionID      string        `query:"sessionId" doc:"The caller's own, a public one, or a label."`
	From           string        `query:"from" doc:"An RFC 3339 time, or a UTC date."`
	To             string        `query:"to" doc:"An RFC 3339 time, or a UTC date, which is included."`
	Text           string        `query:"q" maxLength:"200" doc:"Text in the message."`
	Test           string        `query:"test" enum:"true,false"`
}

func (s *Server) runFilter(ctx context.Context, in LogFilter) (filter run.Filter, err error) {
	filter = run.Filter{Kind: in.Kind, Intent: in.Intent, Action: in.Action, Status: in.Status, Gap: in.Gap, Text: in.Text, Brief: true}
	if filter.Agents, err = agentsToList(ctx, in.AgentID); err != nil {
		return filter, err
	}
	if filter.From, err = instant("from", in.From, 0); err != nil {
		return filter, err
	}
	if filter.Before, err = instant("to", in.To, 24*time.Hour); err != nil {
		return filter, err
	}
	if in.Test != "" {
		filter.Test = new(in.Test == "true")
	}
	switch {
	case in.ConversationID != "" && in.SessionID != "":
		err = fault.Invalid("sessionId", "cannot be given together with conversationId")
	case in.ConversationID != "":
		filter.Conversations = []string{in.ConversationID}
	case in.SessionID != "":
		filter.Conversations, err = s.conversationsOf(ctx, in.SessionID)
		filter.SessionLabel = pii.MaskText(in.SessionID)
	}
	return filter, err
}

// conversationsOf returns every conversation id that a session id can stand for.
// Only hashes are stored, so it has to try each agent and each key.
func (s *Server) conversationsOf(ctx context.Context, sessionID string) ([]string, error) {
	keys, err := s.Keys.List(ctx)
	owners := []string{"", callerOf(ctx).ID}
	for _, key := range keys {
		owners = append(owners, key.ID)
	}
	ids := []string{}
	for _, a := range s.Agents.All() {
		for _, owner := range owners {
			session := conversation.Session{ID: sessionID, AgentID: a.ID, Owner: owner}
			ids = append(ids, session.ConversationID())
		}
		ids = append(ids, conversation.Session{ID: sessionID, AgentID: a.ID, Owner: callerOf(ctx).ID, Test: true}.ConversationID())
	}
	return ids, err
}

// instant reads a time, or a date plus an offset, as the id at which it falls.
func instant(field, value string, dateOffset time.Duration) (ident.ID, error) {
	if value == "" {
		return 0, nil
	}
	t, err := time.Parse(time.RFC3339, value)
	if err != nil {
		if t, err = time.Parse(time.DateOnly, value); err != nil {
			return 0, fault.Invalid(field, "must be a time such as 2027-01-31T09:00:00Z (in a URL, + is %%2B), or a date such as 2027-01-31")
		}
		t = t.Add(dateOffset)
	}
	return max(ident.At(t), 1), nil
}
