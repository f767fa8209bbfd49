package api

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/fault"
)

// VersionPath names one version of an agent.
type VersionPath struct {
	AgentPath
	Version int `path:"version" minimum:"1"`
}

type comparison struct {
	From    int            `json:"from"`
	To      int            `json:"to"`
	Changes []agent.Change `json:"changes"`
}

func (s *Server) versionRoutes() {
	handle(s, route{"GET /api/agents/{id}/versions", "listVersions", auth.Read, "List an agent's versions, newest first"}, s.listVersions, asTool)
	handle(s, route{"GET /api/agents/{id}/versions/{version}", "compareVersions", auth.Read, "Show what a version changed"}, s.compareVersions, asTool)
	handle(s, route{"POST /api/agents/{id}/versions/{version}/restore", "restoreVersion", auth.Manage, "Make an earlier version current, as a new version"},
		func(ctx context.Context, in *VersionPath) (AgentView, error) {
			if _, err := s.agent(ctx, in.ID); err != nil {
				return AgentView{}, err
			}
			return viewAgent(s.Agents.Restore(ctx, in.ID, in.Version, revisionBy(ctx, fmt.Sprintf("Restored version %d", in.Version))))
		})
}

func (s *Server) listVersions(ctx context.Context, in *struct {
	AgentPath
	Paging
}) (out page[agent.Revision], err error) {
	if _, err := s.agent(ctx, in.ID); err != nil {
		return out, err
	}
	before, err := versionCursor(in.Cursor)
	if err != nil {
		return out, err
	}
	revisions, err := s.Store.Revisions(ctx, in.ID, before, in.Limit+1)
	return pageOf(revisions, in.Limit, func(r agent.Revision) string { return strconv.Itoa(r.Version) }), err
}

func versionCursor(cursor string) (before int, err error) {
	if cursor == "" {
		return math.MaxInt32, nil
	}
	if before, err = strconv.Atoi(cursor); err != nil {
		return 0, fault.Invalid("cursor", "is not one that this list gave out")
	}
	return before, nil
}

func (s *Server) compareVersions(ctx context.Context, in *struct {
	VersionPath
	Against int `query:"against" minimum:"1" doc:"The version to compare with; by default, the one before."`
}) (out comparison, err error) {
	if _, err := s.agent(ctx, in.ID); err != nil {
		return out, err
	}
	out = comparison{From: in.Against, To: in.Version}
	if out.From == 0 {
		out.From = in.Version - 1
	}
	before := &agent.Definition{}
	after, err := s.Store.Agent(ctx, in.ID, out.To)
	if err == nil && out.From > 0 {
		before, err = s.Store.Agent(ctx, in.ID, out.From)
	}
	if err != nil {
		return out, err
	}
	out.Changes = append([]agent.Change{}, agent.Diff(before, after)...)
	return out, nil
}
