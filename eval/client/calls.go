package client

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	"sahayak/eval/dataset"
	"sahayak/internal/agent"
	"sahayak/internal/guard/grounding"
	"sahayak/internal/ident"
	"sahayak/internal/pipeline"
	"sahayak/internal/reply"
	"sahayak/internal/run"
)

// Run sends a message, always as a test: it opens no ticket and has no outside effect.
func (c *Client) Run(ctx context.Context, request pipeline.Request) (response pipeline.Response, err error) {
	request.Test = true
	header := http.Header{}
	if request.Mode != "" {
		header.Set("X-Safety-Mode", string(request.Mode))
	}
	err = c.send(ctx, http.MethodPost, "/api/run", header, request, &response)
	return response, err
}

// Logged reads a run back from the log.
func (c *Client) Logged(ctx context.Context, id ident.ID) (logged run.Run, err error) {
	err = c.get(ctx, "/api/logs/"+id.String(), &logged)
	return logged, err
}

// CheckGrounding asks the guard whether evidence backs a reply.
func (c *Client) CheckGrounding(ctx context.Context, text string, evidence ...string) (verdict grounding.Verdict, err error) {
	in := struct {
		Reply    string   `json:"reply"`
		Evidence []string `json:"evidence,omitempty"`
	}{text, evidence}
	err = c.send(ctx, http.MethodPost, "/api/guard/grounding", http.Header{}, in, &verdict)
	return verdict, err
}

// FAQs lists an agent's FAQs in the order in which they were added.
func (c *Client) FAQs(ctx context.Context, agentID string) ([]agent.FAQ, error) {
	return list[agent.FAQ](ctx, c, "/api/knowledge?agentId="+url.QueryEscape(agentID)+"&")
}

// NewAgent creates an agent from a template and returns its id.
func (c *Client) NewAgent(ctx context.Context, name string, template agent.Template) (string, error) {
	in := struct {
		Name     string         `json:"name"`
		Template agent.Template `json:"template"`
	}{name, template}
	var created struct{ ID string }
	err := c.send(ctx, http.MethodPost, "/api/agents", http.Header{}, in, &created)
	return created.ID, err
}

// SetReply changes the template with which an intent answers.
func (c *Client) SetReply(ctx context.Context, agentID, intent, english string) error {
	in := struct {
		Reply reply.Text `json:"reply"`
	}{reply.Text{English: english}}
	return c.send(ctx, http.MethodPatch, "/api/intents/"+intent+"?agentId="+url.QueryEscape(agentID), http.Header{}, in, nil)
}

// Import uploads a file to a collection, "intents" or "knowledge", and returns
// once the agent serves it.
func (c *Client) Import(ctx context.Context, agentID, collection string, f dataset.File) error {
	contentType, err := f.ContentType()
	if err != nil {
		return err
	}
	path := "/api/" + collection + "/import?agentId=" + url.QueryEscape(agentID)
	if err := c.do(ctx, call{http.MethodPost, path, http.Header{"Content-Type": {contentType}}, f.Content, uploadTimeout}, nil); err != nil {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	return nil
}

type page[T any] struct {
	Items      []T
	NextCursor string
}

// list reads every page. The path must be ready for one more query parameter.
func list[T any](ctx context.Context, c *Client, path string) (items []T, err error) {
	for cursor := ""; ; {
		var p page[T]
		if err := c.get(ctx, path+"limit=1000&cursor="+url.QueryEscape(cursor), &p); err != nil {
			return nil, err
		}
		if items, cursor = append(items, p.Items...), p.NextCursor; cursor == "" {
			return items, nil
		}
	}
}
