package api

import (
	"context"
	"fmt"
	"io"
	"strings"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/table"
)

// maxYAMLBytes is smaller than a sheet's limit, since YAML is parsed whole.
const maxYAMLBytes = 4 << 20

func (s *Server) intentRoutes() {
	collection[agent.Intent]{
		Server: s, part: agent.Intents, path: "/api/intents", noun: "Intent", word: "intent", defaults: agent.NewIntent,
		title:   func(in agent.Intent) string { return in.Name },
		text:    func(in agent.Intent) []string { return append([]string{in.Name}, in.Examples...) },
		prepare: func(d *agent.Definition, _ agent.Intent, in *agent.Intent) error { return d.CheckNameIsDistinct(*in) },
	}.routes()

	handle(s, route{"POST /api/intents/import", "importExamples", auth.Manage, "Add examples from a sheet or a Rasa NLU file, and train"},
		s.importExamples, takesFile("application/yaml"))
	// Under /api/intents it would hide an intent named export.
	register(s, route{"GET /api/examples/export", "exportExamples", auth.Read, "Download the examples as a sheet"},
		func(ctx context.Context, in *exportAgentFile) (*download, error) {
			a, err := s.agent(ctx, in.AgentID)
			if err != nil {
				return nil, err
			}
			return in.file(a.ID+"-examples", func(w io.Writer, format table.Format) error { return agent.WriteExamples(w, format, &a.Definition) })
		})
}

func (s *Server) importExamples(ctx context.Context, in *Upload) (count agent.Imported, err error) {
	if _, err := s.agent(ctx, in.AgentID); err != nil {
		return count, err
	}
	examples, err := readExamples(in)
	if err := orNoRows(len(examples), err); err != nil {
		return count, err
	}
	_, err = s.edit(ctx, in.AgentID, fmt.Sprintf("Imported %d examples", len(examples)), func(d *agent.Definition) error {
		count = examples.ApplyTo(d)
		return nil
	})
	return count, err
}

func readExamples(in *Upload) (agent.Examples, error) {
	if strings.Contains(strings.ToLower(in.ContentType), "yaml") {
		return agent.ReadRasaExamples(in.reader(maxYAMLBytes))
	}
	format, err := table.FormatOf(in.ContentType)
	if err != nil {
		return nil, err
	}
	return agent.ReadExamples(in.reader(maxSheetBytes), format)
}
