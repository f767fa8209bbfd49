package measure

import (
	"context"
	"fmt"
	"net/http"

	"sahayak/eval/dataset"
	"sahayak/internal/agent"
	"sahayak/internal/client"
	"sahayak/internal/evaluation/play"
	"sahayak/internal/guard/grounding"
	"sahayak/internal/ident"
	"sahayak/internal/reply"
	"sahayak/internal/run"
)

// NewAgent creates an agent from a template and returns its id.
func (b Bot) NewAgent(ctx context.Context, name string, template agent.Template) (string, error) {
	created, err := client.Send[struct{ ID string }](ctx, b.Client, http.MethodPost, "/api/agents", struct {
		Name     string         `json:"name"`
		Template agent.Template `json:"template"`
	}{name, template})
	return created.ID, err
}

// Import uploads a file to a collection, "intents" or "knowledge", and returns
// once the agent serves it.
func (b Bot) Import(ctx context.Context, collection string, f dataset.File) error {
	contentType, err := f.ContentType()
	if err != nil {
		return err
	}
	if err := play.Import(ctx, b.Client, b.AgentID, collection, contentType, f.Content); err != nil {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	return nil
}

func (b Bot) logged(ctx context.Context, id ident.ID) (run.Run, error) {
	return client.Get[run.Run](ctx, b.Client, "/api/logs/"+id.String())
}

// checkGrounding asks the guard whether evidence backs a reply.
func (b Bot) checkGrounding(ctx context.Context, text string, evidence ...string) (grounding.Verdict, error) {
	return client.Send[grounding.Verdict](ctx, b.Client, http.MethodPost, "/api/guard/grounding", struct {
		Reply    string   `json:"reply"`
		Evidence []string `json:"evidence,omitempty"`
	}{text, evidence})
}

// faqs lists the agent's FAQs in the order in which they were added.
func (b Bot) faqs(ctx context.Context) ([]agent.FAQ, error) {
	return client.All[agent.FAQ](ctx, b.Client, client.Query("/api/knowledge", "agentId", b.AgentID))
}

// setReply changes the template with which an intent answers.
func (b Bot) setReply(ctx context.Context, intent, english string) error {
	_, err := client.Send[client.Nothing](ctx, b.Client, http.MethodPatch, client.Query("/api/intents/"+intent, "agentId", b.AgentID), struct {
		Reply reply.Text `json:"reply"`
	}{reply.Text{English: english}})
	return err
}
