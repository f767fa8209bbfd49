package api

import (
	"sahayak/internal/agent"
	"sahayak/internal/tool"
)

func (s *Server) toolRoutes() {
	collection[tool.Definition]{
		Server: s, part: agent.Tools, path: "/api/tools", noun: "Tool", word: "tool", defaults: tool.NewDefinition,
		title: func(t tool.Definition) string { return t.Name },
		text:  func(t tool.Definition) []string { return []string{t.Name, t.Description} },
		prepare: func(_ *agent.Definition, stored tool.Definition, t *tool.Definition) error {
			t.KeepCredentials(stored)
			return nil
		},
	}.routes()
}
