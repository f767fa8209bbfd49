package api

import (
	"cmp"
	"context"

	"github.com/danielgtaylor/huma/v2"

	"sahayak/internal/agentfile"
	"sahayak/internal/auth"
)

type applyAgentFile struct {
	AgentPath
	DryRun    bool `query:"dryRun" doc:"Only check the file, and show what it would change."`
	IfVersion int  `query:"ifVersion" minimum:"0" doc:"Fails with 409 unless this is still the agent's version."`
	Body      agentfile.Submission
}

func (s *Server) agentFileRoutes() {
	register(s, route{"GET /api/agents/{id}/file", "exportAgent", auth.Read, "Download a whole agent as YAML, without its secrets"},
		func(ctx context.Context, in *AgentPath) (*download, error) {
			a, err := s.agent(ctx, in.ID)
			if err != nil {
				return nil, err
			}
			content, err := agentfile.Encode(&a.Definition)
			return &download{"application/yaml", `attachment; filename="` + a.ID + `.yaml"`, content}, err
		})
	handle(s, route{"PUT /api/agents/{id}/file", "applyAgent", auth.Manage, "Make an agent what a YAML file says, creating it if need be"},
		s.applyAgentFile, func(op *huma.Operation) { op.MaxBodyBytes, op.BodyReadTimeout = 2*agentfile.MaxBytes, uploadTime })
}

func (s *Server) applyAgentFile(ctx context.Context, in *applyAgentFile) (result agentfile.Result, err error) {
	if err := callerOf(ctx).RequireAgent(in.ID); err != nil {
		return result, err
	}
	file, err := agentfile.Decode([]byte(in.Body.File))
	if err != nil {
		return result, err
	}
	file.ID, changeOf(ctx).AgentID = in.ID, in.ID
	result, err = file.Apply(ctx, s.Agents, agentfile.Options{
		By:     revisionBy(ctx, cmp.Or(in.Body.Summary, "Applied a file")),
		Secret: func(variable string) string { return in.Body.Secrets[variable] },
		DryRun: in.DryRun, IfVersion: in.IfVersion,
	})
	if in.DryRun || len(result.Changes) == 0 {
		forgetChange(ctx)
	}
	return result, err
}
