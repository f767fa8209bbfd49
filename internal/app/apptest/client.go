package apptest

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"testing"

	"sahayak/internal/pipeline"
)

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}

// Client calls a Server with fixed headers.
type Client struct {
	t      testing.TB
	url    string
	header http.Header
}

// Public returns a client without a key. Failures are reported to t.
func (s *Server) Public(t testing.TB) Client {
	return Client{t, s.URL, http.Header{"Content-Type": {"application/json"}}}
}

// Admin returns a client with the admin key.
func (s *Server) Admin(t testing.TB) Client { return s.Public(t).WithKey(AdminKey) }

// With returns a client that also sends a header.
func (c Client) With(name, value string) Client {
	c.header = maps.Clone(c.header)
	c.header.Set(name, value)
	return c
}

// WithKey returns a client that sends a key.
func (c Client) WithKey(key string) Client { return c.With("Authorization", "Bearer "+key) }

// At returns a client that sends the same headers to another server.
func (c Client) At(s *Server) Client {
	c.url = s.URL
	return c
}

// Response is a whole HTTP response.
type Response struct {
	Status int
	Header http.Header
	Body   string
	t      testing.TB
}

// Do sends a request. A string body goes as it is, and any other as JSON.
func (c Client) Do(method, path string, body any) Response {
	c.t.Helper()
	response := c.Open(method, path, body)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		c.t.Fatal(err)
	}
	return Response{response.StatusCode, response.Header, string(content), c.t}
}

// Open is Do for a response that may not end. The caller closes its body.
func (c Client) Open(method, path string, body any) *http.Response {
	c.t.Helper()
	var content []byte
	switch body := body.(type) {
	case nil:
	case string:
		content = []byte(body)
	default:
		var err error
		if content, err = json.Marshal(body); err != nil {
			c.t.Fatal(err)
		}
	}
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.url+path, bytes.NewReader(content))
	if err != nil {
		c.t.Fatal(err)
	}
	request.Header = c.header.Clone()
	response, err := client.Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	return response
}

// OK fails the test unless the status is 2xx.
func (r Response) OK() Response {
	r.t.Helper()
	if r.Status/100 != 2 {
		r.t.Fatalf("status %d: %s", r.Status, r.Body)
	}
	return r
}

// Decode returns the JSON body of a response that must be 2xx.
func Decode[T any](r Response) (value T) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.OK().Body), &value); err != nil {
		r.t.Fatalf("%v in %s", err, r.Body)
	}
	return value
}

// Items returns the items of a list.
func Items[T any](r Response) []T {
	r.t.Helper()
	return Decode[struct{ Items []T }](r).Items
}

// NewAgent creates an agent from a JSON body and returns its id.
func (c Client) NewAgent(body string) string {
	c.t.Helper()
	return Decode[struct{ ID string }](c.Do(http.MethodPost, "/api/agents", body)).ID
}

// Chat is one conversation with an agent.
type Chat struct {
	Client    Client
	AgentID   string
	SessionID string
}

// Chat starts a conversation.
func (c Client) Chat(agentID string) *Chat { return &Chat{Client: c, AgentID: agentID} }

// Say sends the next message.
func (c *Chat) Say(message string) pipeline.Response {
	c.Client.t.Helper()
	request := pipeline.Request{Message: message, AgentID: c.AgentID, SessionID: c.SessionID}
	response := Decode[pipeline.Response](c.Client.Do(http.MethodPost, "/api/run", request))
	c.SessionID = response.SessionID
	return response
}
