package script

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"

	"sahayak/eval/conversations"
)

// Result is how one conversation went. It passed if it has no Failures.
type Result struct {
	Name     string   `json:"name"`
	Language string   `json:"language"`
	Failures []string `json:"failures,omitempty"`
}

// Play plays the conversations, one after another, with an admin key. It works
// in agents of its own and deletes them, but their runs and resolved tickets
// stay: use a server that will be thrown away. An error means that the server
// could not be used, not that an expectation was unmet.
func Play(ctx context.Context, baseURL, key string, all []Conversation) ([]Result, error) {
	s := &store{url: strings.TrimSuffix(baseURL, "/"), key: key}
	var results []Result
	for _, c := range all {
		if err := s.prepare(ctx, c.Settings); err != nil {
			return results, fmt.Errorf("set up the store: %w", err)
		}
		failures, err := (&chat{store: s}).play(ctx, c)
		if err != nil {
			return results, fmt.Errorf("%s: %w", c.Name, err)
		}
		results = append(results, Result{Name: c.Name, Language: c.Language, Failures: failures})
	}
	return results, s.remove(ctx)
}

// store is the agent in which conversations take place.
type store struct {
	url, key string
	agentID  string
	settings Settings
	// guessedAt means that wrong guesses count against some of its orders.
	guessedAt bool
}

// prepare gives the next conversation an agent on which no other has left a mark.
func (s *store) prepare(ctx context.Context, settings Settings) error {
	if s.agentID != "" && s.settings == settings && !s.guessedAt {
		return nil
	}
	if err := s.remove(ctx); err != nil {
		return err
	}
	var created struct{ ID string }
	if err := s.call(ctx, "POST /api/agents", struct {
		Name string `json:"name"`
		Settings
	}{"Scripted conversations", settings}, &created); err != nil {
		return err
	}
	s.agentID, s.settings, s.guessedAt = created.ID, settings, false
	if err := s.call(ctx, "POST /api/knowledge/import?agentId="+s.agentID, csv(conversations.FAQs), nil); err != nil {
		return err
	}
	return s.call(ctx, "POST /api/orders/import?agentId="+s.agentID, csv(conversations.Orders), nil)
}

func (s *store) remove(ctx context.Context) error {
	if s.agentID == "" {
		return nil
	}
	return s.call(ctx, "DELETE /api/agents/"+s.agentID, nil, nil)
}

// csv is a request body that is sent as it is; any other goes as JSON.
type csv string

// call sends "METHOD /path", and decodes the response into out unless it is nil.
func (s *store) call(ctx context.Context, route string, in, out any) (err error) {
	var body []byte
	contentType := "application/json"
	if sheet, ok := in.(csv); ok {
		body, contentType = []byte(sheet), "text/csv"
	} else if in != nil {
		if body, err = json.Marshal(in); err != nil {
			return err
		}
	}
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+s.key)
	request.Header.Set("Content-Type", contentType)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	switch body, err = io.ReadAll(response.Body); {
	case err != nil:
		return err
	case response.StatusCode/100 != 2:
		return fmt.Errorf("%s: %s", route, cmp.Or(string(bytes.TrimSpace(body)), response.Status))
	case out == nil:
		return nil
	}
	return json.Unmarshal(body, out)
}
