package mcp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/oauth2"

	"sahayak/internal/app"
	"sahayak/internal/app/apptest"
	"sahayak/internal/cli"
	"sahayak/internal/gate"
)

const (
	get, post, put, patch = http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch

	legacy, current = "2025-11-25", "2026-07-28"
	// role makes the test binary stand in for a program, which saves a build.
	role = "SAHAYAK_TEST_ROLE"
)

var revisions = []string{legacy, current}

func TestMain(m *testing.M) {
	switch os.Getenv(role) {
	case "sahayak":
		os.Exit(cli.Main())
	case "upstream":
		server := sdk.NewServer(&sdk.Implementation{Name: "environment"}, nil)
		addTool(server, "names", func(*sdk.CallToolRequest) string {
			var names []string
			for _, variable := range os.Environ() {
				name, _, _ := strings.Cut(variable, "=")
				names = append(names, name)
			}
			return strings.Join(names, " ")
		})
		addTool(server, "value", func(*sdk.CallToolRequest) string { return os.Getenv("HUB_TOKEN") + " " + os.Getenv("NOTES") })
		_ = server.Run(context.Background(), &sdk.StdioTransport{})
	default:
		os.Exit(m.Run())
	}
}

func addTool(server *sdk.Server, name string, answer func(*sdk.CallToolRequest) string) {
	schema := json.RawMessage(`{"type":"object","properties":{"text":{"type":"string"},"count":{"type":"integer"}}}`)
	server.AddTool(&sdk.Tool{Name: name, InputSchema: schema}, func(_ context.Context, r *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: answer(r)}}}, nil
	})
}

// backend is an MCP server on loopback, whose tool echo answers with its arguments.
type backend struct {
	*sdk.Server
	HTTP  *httptest.Server
	calls atomic.Int64

	mu      sync.Mutex
	headers []http.Header
	// intercept may answer a request in the server's place.
	intercept func(http.ResponseWriter, *http.Request) bool
}

func newBackend(t *testing.T, stateless bool) *backend {
	b := &backend{Server: sdk.NewServer(&sdk.Implementation{Name: "backend"}, nil)}
	addTool(b.Server, "echo", func(r *sdk.CallToolRequest) string {
		b.calls.Add(1)
		return string(r.Params.Arguments)
	})
	handler := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return b.Server }, &sdk.StreamableHTTPOptions{Stateless: stateless})
	b.HTTP = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		b.mu.Lock()
		b.headers = append(b.headers, r.Header)
		intercept := b.intercept
		b.mu.Unlock()
		if intercept == nil || !intercept(w, r) {
			handler.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(b.stop)
	return b
}

func (b *backend) stop() {
	_ = b.HTTP.Listener.Close()
	b.HTTP.CloseClientConnections()
}

func (b *backend) interceptWith(intercept func(http.ResponseWriter, *http.Request) bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.intercept = intercept
}

func (b *backend) seenHeaders() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return fmt.Sprint(b.headers)
}

// gateway is an installation, as its admin sees it.
type gateway struct {
	*apptest.Server
	apptest.Client
	t *testing.T
}

// start takes the members of mcpServers in the commands file, if there are any.
func start(t *testing.T, commands ...string) gateway {
	file := filepath.Join(t.TempDir(), "commands.json")
	check(t, os.WriteFile(file, []byte(`{"mcpServers":{`+strings.Join(commands, ",")+`}}`), 0o600))
	server := apptest.Start(t, func(c *app.Config) { c.MCPCommands = file })
	return gateway{server, server.Admin(t), t}
}

// add makes b an upstream, and gives its tool echo a category.
func (g gateway) add(name string, b *backend, category string) {
	g.t.Helper()
	g.Do(post, "/api/upstreams", map[string]string{"name": name, "url": b.HTTP.URL}).OK()
	g.categorize(name, "echo", category)
}

func (g gateway) categorize(upstream, tool, category string) {
	g.t.Helper()
	g.Do(post, "/api/upstreams/"+upstream+"/tools", fmt.Sprintf(`{"tools":[{"tool":%q,"category":%q}]}`, tool, category)).OK()
}

type key struct{ ID, Key string }

func (g gateway) newKey(purpose string) key {
	return apptest.Decode[key](g.Do(post, "/api/keys", `{"name":"an agent","scopes":["gate"],"purpose":"`+purpose+`"}`))
}

// decide approves or rejects the one call that is pending.
func (g gateway) decide(verb string) {
	g.t.Helper()
	pending := apptest.Items[gate.Call](g.Do(get, "/api/gate/approvals?status=pending", nil))
	if len(pending) != 1 {
		g.t.Fatalf("%d calls are pending", len(pending))
	}
	g.Do(post, "/api/gate/approvals/"+pending[0].ID.String()+"/"+verb, nil).OK()
}

type client struct {
	*sdk.ClientSession
	t *testing.T
}

func (g gateway) connect(k key, revision string) client {
	return connect(g.t, g.transport(k), revision, nil)
}

func (g gateway) transport(k key) sdk.Transport {
	authorized := oauth2.NewClient(context.Background(), oauth2.StaticTokenSource(&oauth2.Token{AccessToken: k.Key}))
	return &sdk.StreamableClientTransport{Endpoint: g.URL + "/mcp", HTTPClient: authorized, MaxRetries: -1}
}

func connect(t *testing.T, transport sdk.Transport, revision string, options *sdk.ClientOptions) client {
	t.Helper()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, options).Connect(t.Context(), transport, &sdk.ClientSessionOptions{ProtocolVersion: revision})
	check(t, err)
	t.Cleanup(func() {
		_ = session.Close()
		http.DefaultClient.CloseIdleConnections()
	})
	apptest.Want(t, "the revision", session.InitializeResult().ProtocolVersion, revision)
	return client{session, t}
}

// call returns the result's text, after "error: " if it is one.
func (c client) call(tool, arguments string) string {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	check(c.t, err)
	text := result.Content[0].(*sdk.TextContent).Text
	if result.IsError {
		return "error: " + text
	}
	return text
}

func (c client) toolNames() string {
	c.t.Helper()
	var names []string
	for listed, err := range c.Tools(c.t.Context(), nil) {
		check(c.t, err)
		names = append(names, listed.Name)
	}
	return strings.Join(names, " ")
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// databaseBytes is all that the database holds.
func (g gateway) databaseBytes() string { return g.Stored(g.t) }
