package api

import (
	"context"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/library"
	"sahayak/internal/policy"
)

type sourceList struct {
	Items   []library.Source `json:"items"`
	Folders []string         `json:"folders" doc:"Those that the server allows."`
}

// SourcePath names one of an agent's context sources.
type SourcePath struct {
	Name string `path:"name" doc:"faqs, or the name of a set of files."`
	AgentQuery
}

// contextRoutes asks for manage even to list sources, since their globs name
// what a reader may not see.
func (s *Server) contextRoutes() {
	handle(s, route{"POST /api/context", "getContext", auth.Gate, "Get the FAQs and files that bear on a task, and that this key may read"},
		func(ctx context.Context, in *struct {
			Body struct {
				GateSource
				Task string `json:"task" required:"true"`
			}
		}) (library.Answer, error) {
			from, err := s.source(ctx, in.Body.GateSource)
			if err != nil {
				return library.Answer{}, err
			}
			if reason := s.Gate.Bar(ctx, from, policy.ContextTool); reason != "" {
				return library.Answer{}, fault.New(fault.CodeForbidden, "%s", reason)
			}
			return s.Library.Answer(ctx, from.Agent, from.Principal, from.RunID, in.Body.Task)
		}, changesNothing)
	handle(s, route{"GET /api/context/sources", "listContextSources", auth.Manage, "List an agent's context sources, and the folders that they may use"},
		func(ctx context.Context, in *AgentQuery) (sourceList, error) {
			a, err := s.agent(ctx, in.AgentID)
			if err != nil {
				return sourceList{}, err
			}
			sources, err := s.Library.Sources(ctx, a.ID)
			return sourceList{sources, s.Library.Folders}, err
		})
	handle(s, route{"PUT /api/context/sources/{name}", "putContextSource", auth.Manage, "Add or replace a context source"},
		func(ctx context.Context, in *struct {
			SourcePath
			Body library.Source
		}) (library.Source, error) {
			a, err := s.agent(ctx, in.AgentID)
			if err != nil {
				return library.Source{}, err
			}
			in.Body.Name = in.Name
			return in.Body, s.Library.Put(ctx, a.ID, in.Body)
		})
	handleEmpty(s, route{"DELETE /api/context/sources/{name}", "deleteContextSource", auth.Manage, "Delete a context source, or lift the limits on the FAQs"},
		func(ctx context.Context, in *SourcePath) error {
			a, err := s.agent(ctx, in.AgentID)
			if err != nil {
				return err
			}
			return s.Store.DeleteContextSource(ctx, a.ID, in.Name)
		})
}
