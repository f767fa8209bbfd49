package api

import (
	"cmp"
	"context"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/ident"
)

// AgentView is an agent without its intents, FAQs and tools.
type AgentView struct {
	ID      string `json:"id"`
	Version int    `json:"version" readOnly:"true"`
	agent.Settings
}

func viewAgent(a *agent.Snapshot, err error) (AgentView, error) {
	if err != nil {
		return AgentView{}, err
	}
	return AgentView{a.ID, a.Version, a.Settings}, nil
}

// AgentPath names an agent in a path.
type AgentPath struct {
	ID string `path:"id"`
}

// AgentQuery names an agent in a query.
type AgentQuery struct {
	AgentID string `query:"agentId" doc:"May be left out while there is exactly one agent."`
}

type newAgent struct {
	ID       string         `json:"id" doc:"Made up if it is left out."`
	Template agent.Template `json:"template" enum:"store,blank" doc:"store by default."`
	CopyOf   string         `json:"copyOf" doc:"An agent to copy, in place of a template. Its orders are not copied."`
	agent.Settings
}

type agentConfig struct {
	AgentID  string         `json:"agentId" required:"true"`
	Template agent.Template `json:"template,omitempty" enum:"store,blank" doc:"For an agent that does not exist yet."`
	AgentView
}

func (s *Server) agentRoutes() {
	handle(s, route{"GET /api/agents", "listAgents", auth.Read, "List agents"}, s.listAgents, asTool)
	handle(s, route{"POST /api/agents", "createAgent", auth.Manage, "Create or copy an agent"},
		func(ctx context.Context, in *struct {
			Body    newAgent
			RawBody []byte
		}) (AgentView, error) {
			return viewAgent(s.createAgent(ctx, in.Body, in.RawBody))
		}, created)
	handle(s, route{"GET /api/agents/{id}", "getAgent", auth.Read, "Get an agent's settings"},
		func(ctx context.Context, in *AgentPath) (AgentView, error) { return viewAgent(s.agent(ctx, in.ID)) }, asTool)
	for method, id := range map[string]string{"PUT": "updateAgent", "PATCH": "patchAgent"} {
		handle(s, route{method + " /api/agents/{id}", id, auth.Manage, "Change the settings that are sent"},
			func(ctx context.Context, in *struct {
				AgentPath
				Body    AgentView
				RawBody []byte
			}) (AgentView, error) {
				return viewAgent(s.changeSettings(ctx, in.ID, in.RawBody))
			}, unlessPatch)
	}
	handleEmpty(s, route{"DELETE /api/agents/{id}", "deleteAgent", auth.Manage, "Delete an agent; its runs and tickets stay"},
		func(ctx context.Context, in *AgentPath) error {
			if _, err := s.agent(ctx, in.ID); err != nil {
				return err
			}
			return s.Agents.Delete(ctx, in.ID)
		})
	handle(s, route{"POST /api/agents/{id}/identity-secret", "rotateIdentitySecret", auth.Manage, "Make a new secret for signing customer identities"},
		s.rotateIdentitySecret)

	handle(s, route{"GET /api/agent-config", "getAgentConfig", auth.Read, "Get an agent's settings"},
		func(ctx context.Context, in *AgentQuery) (agentConfig, error) {
			return viewConfig(s.agent(ctx, in.AgentID))
		})
	handle(s, route{"PUT /api/agent-config", "putAgentConfig", auth.Manage, "Change an agent's settings, creating it if need be"},
		func(ctx context.Context, in *struct {
			Body    agentConfig
			RawBody []byte
		}) (agentConfig, error) {
			id := in.Body.AgentID
			if _, err := s.Agents.Get(id); fault.Is(err, fault.CodeNotFound) {
				return viewConfig(s.createAgent(ctx, newAgent{ID: id, Template: in.Body.Template, Settings: agent.Settings{Name: id}}, in.RawBody))
			}
			return viewConfig(s.changeSettings(ctx, id, in.RawBody))
		})
}

func viewConfig(a *agent.Snapshot, err error) (agentConfig, error) {
	view, err := viewAgent(a, err)
	return agentConfig{AgentID: view.ID, AgentView: view}, err
}

func (s *Server) listAgents(ctx context.Context, in *struct{ Paging }) (page[AgentView], error) {
	var views []AgentView
	for _, a := range s.Agents.All() {
		if callerOf(ctx).Reaches(a.ID) {
			views = append(views, AgentView{a.ID, a.Version, a.Settings})
		}
	}
	return pageThrough(views, in.Paging, func(v AgentView) string { return v.ID }), nil
}

func (s *Server) createAgent(ctx context.Context, in newAgent, body []byte) (*agent.Snapshot, error) {
	id := cmp.Or(in.ID, ident.Random("agent"))
	if err := agent.CheckID(id); err != nil {
		return nil, err
	}
	if err := callerOf(ctx).RequireAgent(id); err != nil {
		return nil, err
	}
	d, summary, err := s.firstDefinition(ctx, id, in)
	if err != nil {
		return nil, err
	}
	d.Settings.Name = cmp.Or(in.Name, d.Settings.Name)
	if d.Settings, err = overlay(agent.DefaultSettings(), d.Settings, body); err != nil {
		return nil, err
	}
	changeOf(ctx).AgentID = id
	return s.Agents.Create(ctx, d, revisionBy(ctx, summary))
}

func (s *Server) firstDefinition(ctx context.Context, id string, in newAgent) (d *agent.Definition, summary string, err error) {
	if in.CopyOf == "" {
		template := cmp.Or(in.Template, agent.StoreTemplate)
		d, err = agent.New(id, template, agent.DefaultSettings())
		return d, "Created from the " + string(template) + " template", err
	}
	original, err := s.agent(ctx, in.CopyOf)
	if err != nil {
		return nil, "", err
	}
	return original.Copy(id), "Copied from " + original.Settings.Name, nil
}

func (s *Server) changeSettings(ctx context.Context, id string, body []byte) (*agent.Snapshot, error) {
	return s.edit(ctx, id, "Changed the settings", func(d *agent.Definition) (err error) {
		d.Settings, err = overlay(agent.DefaultSettings(), d.Settings, body)
		return err
	})
}

type identitySecret struct {
	Secret string `json:"secret" doc:"Shown only now."`
}

func (s *Server) rotateIdentitySecret(ctx context.Context, in *AgentPath) (identitySecret, error) {
	// Whoever holds the secret can vouch for any customer.
	if err := callerOf(ctx).Require(auth.Vouch); err != nil {
		return identitySecret{}, err
	}
	if _, err := s.agent(ctx, in.ID); err != nil {
		return identitySecret{}, err
	}
	value, err := s.Identities.Rotate(ctx, in.ID)
	return identitySecret{value}, err
}
