package api

import (
	"context"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
)

// agent returns the named agent, if the caller may use it.
func (s *Server) agent(ctx context.Context, id string) (*agent.Snapshot, error) {
	return s.agentFor(callerOf(ctx).Principal, id)
}

func (s *Server) agentFor(caller auth.Principal, id string) (*agent.Snapshot, error) {
	a, err := s.Agents.Get(id)
	if err != nil {
		return nil, err
	}
	return a, caller.RequireAgent(a.ID)
}

// agentsToList returns the agents whose runs or tickets a list covers, or nil
// for all. An agent that was deleted can still be named.
func agentsToList(ctx context.Context, id string) ([]string, error) {
	caller := callerOf(ctx)
	if id != "" {
		return []string{id}, caller.RequireAgent(id)
	}
	if len(caller.Agents) > 0 {
		return caller.Agents, nil
	}
	return nil, nil
}

// edit changes an agent in the caller's name.
func (s *Server) edit(ctx context.Context, agentID, summary string, change func(*agent.Definition) error) (*agent.Snapshot, error) {
	a, err := s.agent(ctx, agentID)
	if err != nil {
		return nil, err
	}
	changeOf(ctx).AgentID = a.ID
	return s.Agents.Edit(ctx, a.ID, revisionBy(ctx, summary), change)
}

func revisionBy(ctx context.Context, summary string) agent.Revision {
	changeOf(ctx).Summary = summary
	return agent.Revision{Author: callerOf(ctx).Name, Summary: summary}
}
