package api

import (
	"context"

	"sahayak/internal/auth"
	"sahayak/internal/improve"
)

type lesson struct {
	AgentID string `json:"agentId"`
	improve.Lesson
}

type dismissal struct {
	AgentID  string   `json:"agentId"`
	Messages []string `json:"messages" required:"true" minItems:"1" maxItems:"200"`
}

type listGroups struct {
	AgentQuery
	Paging
}

func (s *Server) improveRoutes() {
	coach := improve.Coach{Agents: s.Agents, Gate: s.Gate, Store: s.Store, Now: s.Now}
	handle(s, route{"GET /api/improve", "listFailures", auth.Read, "List groups of unanswered, unsure and badly rated messages, largest first"},
		func(ctx context.Context, in *listGroups) (out page[improve.Group], err error) {
			a, err := s.agent(ctx, in.AgentID)
			if err != nil {
				return out, err
			}
			groups, err := coach.Groups(ctx, a.ID)
			if err != nil {
				return out, err
			}
			return pageByPosition(groups, in.Paging)
		}, asTool)
	handle(s, route{"POST /api/improve/preview", "previewLesson", auth.Manage, "Show which recent answers a lesson would change"},
		func(ctx context.Context, in *struct{ Body lesson }) (improve.Preview, error) {
			a, err := s.agent(ctx, in.Body.AgentID)
			if err != nil {
				return improve.Preview{}, err
			}
			return coach.Preview(ctx, a, in.Body.Lesson)
		}, changesNothing)
	handle(s, route{"POST /api/improve/teach", "teachLesson", auth.Manage, "Make messages an intent's examples or an FAQ's phrasings"},
		func(ctx context.Context, in *struct{ Body lesson }) (AgentView, error) {
			a, err := s.agent(ctx, in.Body.AgentID)
			if err != nil {
				return AgentView{}, err
			}
			changeOf(ctx).AgentID = a.ID
			return viewAgent(coach.Teach(ctx, a.ID, in.Body.Lesson, revisionBy(ctx, in.Body.Summary())))
		})
	handleEmpty(s, route{"POST /api/improve/dismiss", "dismissMessages", auth.Manage, "Dismiss messages that need no answer"},
		func(ctx context.Context, in *struct{ Body dismissal }) error {
			a, err := s.agent(ctx, in.Body.AgentID)
			if err != nil {
				return err
			}
			changeOf(ctx).AgentID = a.ID
			return coach.Dismiss(ctx, a.ID, in.Body.Messages)
		})
}
