package api

import (
	"cmp"
	"context"
	"strconv"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/gate"
	"sahayak/internal/policy"
	"sahayak/internal/tool"
)

type policyView struct {
	Version int               `json:"version" doc:"The agent's."`
	Policy  policy.Definition `json:"policy"`
	Limits  policy.Limits     `json:"limitsInForce" doc:"With the defaults filled in."`
	Tools   []toolStanding    `json:"tools" doc:"The registry, with what is decided on each tool when no rule holds."`
}

type toolStanding struct {
	Name     string        `json:"name"`
	Category tool.Category `json:"category"`
	Enabled  bool          `json:"enabled"`
	policy.Decision
	Rules []string `json:"rules" doc:"The names of the rules that cover it."`
}

func viewPolicy(a *agent.Snapshot, err error) (view policyView, _ error) {
	if err != nil {
		return view, err
	}
	view = policyView{Version: a.Version, Policy: a.Policy, Limits: a.Rulebook.Limits}
	for _, t := range a.Tools {
		view.Tools = append(view.Tools, toolStanding{t.Name, t.Category, t.Enabled, policy.Default(t.Category), a.Rulebook.RuleNames(t.Name)})
	}
	return view, nil
}

func (s *Server) policyRoutes() {
	handle(s, route{"GET /api/policy", "getPolicy", auth.Read, "Get an agent's policy"},
		func(ctx context.Context, in *struct{ AgentQuery }) (policyView, error) {
			return viewPolicy(s.agent(ctx, in.AgentID))
		}, asTool)
	handle(s, route{"PUT /api/policy", "savePolicy", auth.Manage, "Check a policy and put it in the old one's place"}, s.savePolicy)
	handle(s, route{"GET /api/policy/history", "listPolicies", auth.Read, "List the versions of an agent's policy, newest first"}, s.listPolicies)
	handle(s, route{"POST /api/policy/try", "tryPolicy", auth.Manage, "Try a policy against past calls, without saving it"}, s.tryPolicy, changesNothing, asTool)
}

func (s *Server) savePolicy(ctx context.Context, in *struct {
	AgentQuery
	Summary   string `query:"summary" maxLength:"200" doc:"Why, for the history."`
	IfVersion int    `query:"ifVersion" doc:"Fails with 409 unless this is still the agent's version."`
	Body      policy.Definition
}) (policyView, error) {
	return viewPolicy(s.edit(ctx, in.AgentID, cmp.Or(in.Summary, "Changed the policy"), func(d *agent.Definition) error {
		if in.IfVersion != 0 && in.IfVersion != d.Version {
			return fault.New(fault.CodeConflict, "ifVersion: the agent is at version %d by now", d.Version)
		}
		d.Policy = in.Body
		return nil
	}))
}

func (s *Server) listPolicies(ctx context.Context, in *struct {
	AgentQuery
	Paging
}) (out page[agent.PolicyVersion], err error) {
	a, err := s.agent(ctx, in.AgentID)
	if err != nil {
		return out, err
	}
	before, err := versionCursor(in.Cursor)
	if err != nil {
		return out, err
	}
	versions, err := s.Store.PolicyVersions(ctx, a.ID, before, in.Limit+1)
	return pageOf(versions, in.Limit, func(v agent.PolicyVersion) string { return strconv.Itoa(v.Version) }), err
}

func (s *Server) tryPolicy(ctx context.Context, in *struct {
	AgentQuery
	Limit int `query:"limit" default:"200" minimum:"1" maximum:"1000" doc:"How many of the latest calls to try."`
	Body  policy.Definition
}) (gate.Trial, error) {
	current, err := s.agent(ctx, in.AgentID)
	if err != nil {
		return gate.Trial{}, err
	}
	draft, err := s.Agents.Preview(ctx, current, func(d *agent.Definition) error {
		d.Policy = in.Body
		return nil
	})
	if err != nil {
		return gate.Trial{}, err
	}
	return s.Gate.Try(ctx, current, draft, in.Limit)
}
