package api

import (
	"context"
	"fmt"
	"io"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/table"
)

type exportAgentFile struct {
	AgentQuery
	Export
}

type importFAQs struct {
	Upload
	DryRun bool `query:"dryRun" doc:"Only check the file, and show what it would do."`
}

type faqImport struct {
	agent.Imported
	Preview []agent.FAQ `json:"preview,omitempty" doc:"In a dry run, the file's first FAQs."`
}

func (s *Server) knowledgeRoutes() {
	collection[agent.FAQ]{
		Server: s, part: agent.FAQs, path: "/api/knowledge", noun: "FAQ", word: "FAQ", defaults: agent.NewFAQ,
		title: func(f agent.FAQ) string { return f.Question },
		text: func(f agent.FAQ) []string {
			return append([]string{f.Question, f.Answer, f.AnswerHinglish, f.AnswerHindi}, f.Phrasings...)
		},
		prepare: func(d *agent.Definition, stored agent.FAQ, f *agent.FAQ) error {
			f.ID = stored.ID
			f.Tidy()
			return d.CheckQuestionIsNew(*f)
		},
		changes: []option{asTool},
	}.routes()

	handle(s, route{"POST /api/knowledge/import", "importFAQs", auth.Manage, "Add or update FAQs from a sheet"}, s.importFAQs, takesFile())
	register(s, route{"GET /api/knowledge/export", "exportFAQs", auth.Read, "Download the FAQs as a sheet"},
		func(ctx context.Context, in *exportAgentFile) (*download, error) {
			a, err := s.agent(ctx, in.AgentID)
			if err != nil {
				return nil, err
			}
			return in.file(a.ID+"-faqs", func(w io.Writer, format table.Format) error { return agent.WriteFAQs(w, format, a.FAQs) })
		})
}

func (s *Server) importFAQs(ctx context.Context, in *importFAQs) (out faqImport, err error) {
	const previewRows = 20
	a, err := s.agent(ctx, in.AgentID)
	if err != nil {
		return out, err
	}
	format, err := table.FormatOf(in.ContentType)
	if err != nil {
		return out, err
	}
	sheet, err := agent.ReadFAQs(in.reader(maxSheetBytes), format)
	if err := orNoRows(len(sheet.FAQs), err); err != nil {
		return out, err
	}
	if in.DryRun {
		forgetChange(ctx)
		return faqImport{sheet.ApplyTo(a.Draft()), sheet.FAQs[:min(len(sheet.FAQs), previewRows)]}, nil
	}
	_, err = s.edit(ctx, a.ID, fmt.Sprintf("Imported %d FAQs", len(sheet.FAQs)), func(d *agent.Definition) error {
		out.Imported = sheet.ApplyTo(d)
		return nil
	})
	return out, err
}
