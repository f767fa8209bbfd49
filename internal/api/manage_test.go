package api_test

import (
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/app/apptest"
	"sahayak/internal/audit"
)

type bearer string

func (key bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(key))
	return http.DefaultTransport.RoundTrip(r)
}

// mcpClient is the SDK's client, connected with a key.
type mcpClient struct {
	t *testing.T
	*mcp.ClientSession
}

func connect(t *testing.T, url, key string) mcpClient {
	t.Helper()
	transport := &mcp.StreamableClientTransport{Endpoint: url, HTTPClient: &http.Client{Transport: bearer(key)}}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return mcpClient{t, session}
}

func secretOfNewKey(admin apptest.Client, body string) string {
	return apptest.Decode[struct{ Key string }](admin.Do(post, "/api/keys", body)).Key
}

func (c mcpClient) tools() []*mcp.Tool {
	c.t.Helper()
	list, err := c.ListTools(c.t.Context(), nil)
	if err != nil {
		c.t.Fatal(err)
	}
	return list.Tools
}

// use returns the text of a call, which must fail or not as told.
func (c mcpClient) use(name, arguments string, fails bool) string {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
	if err != nil {
		c.t.Fatal(name, err)
	}
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError != fails {
		c.t.Errorf("%s %s: isError is %v: %.300s", name, arguments, result.IsError, text)
	}
	return text
}

func TestManagementToolsAreTheAPIsOwnOperations(t *testing.T) {
	server, admin := start(t)
	editor := connect(t, server.URL+"/mcp/manage", secretOfNewKey(admin, `{"name":"an assistant","scopes":["manage","run"]}`))

	var faq struct{ ID string }
	_ = json.Unmarshal([]byte(editor.use("create_faq", `{"agentId":"demo","question":"Do you sell kites?","answer":"Only in January."}`, false)), &faq)
	wantIn(t, editor.use("run", `{"agentId":"demo","message":"Do you sell kites?"}`, false), "Only in January.")
	wantIn(t, editor.use("list_faqs", `{"q":"kites","limit":1}`, false), faq.ID)
	wantIn(t, editor.use("update_faq", `{"key":"`+faq.ID+`","answer":"All year."}`, false), "All year.", "kites")
	editor.use("delete_faq", `{"key":"`+faq.ID+`"}`, false)
	change := apptest.Items[audit.Entry](admin.Do(get, "/api/audit", nil))[0]
	want(t, "the last change", change.Actor+" "+change.Operation+" "+change.Path, "an assistant deleteFAQ /api/knowledge/"+faq.ID)
	wantIn(t, editor.use("authorize", `{"tool":`+deletion+`}`, false), `"deny"`)

	for _, bad := range [][3]string{
		{"list_faqs", `{"limit":0}`, "limit"},
		{"list_faqs", `{"limt":5}`, `takes no "limt"`},
		{"create_faq", `{"question":"Why?"}`, "answer"},
		{"get_faq", `{}`, "key: is required"},
		{"get_faq", `{"key":"export"}`, "does not exist"},
		{"get_agent", `{"id":"../keys"}`, "does not exist"},
		{"update_agent", `{"id":"demo","confidenceThreshold":7}`, "between 0 and 1"},
	} {
		wantIn(t, editor.use(bad[0], bad[1], true), bad[2])
	}
	for _, tool := range editor.tools() {
		schema, _ := json.Marshal(tool.InputSchema)
		wantNotIn(t, tool.Name+"'s schema", string(schema), "$ref")
		want(t, tool.Name+" is a portable name", regexp.MustCompile(`^[a-z_]{1,64}$`).MatchString(tool.Name), true)
	}
}

func TestManagementToolsFollowTheKey(t *testing.T) {
	server, admin := start(t)
	url := server.URL + "/mcp/manage"
	wantProblem(t, server.Public(t).Do(post, "/mcp/manage", "{}"), 401, "needs a key")
	wantProblem(t, admin.WithKey("shk_wrong").Do(post, "/mcp/manage", "{}"), 401, "unknown")
	wantProblem(t, admin.With("Origin", "https://shop.example").Do(post, "/mcp/manage", "{}"), 403, "Origin")

	other := admin.NewAgent(`{"name":"Other","template":"blank"}`)
	reader := connect(t, url, secretOfNewKey(admin, `{"name":"r","scopes":["read"],"agents":["demo"],"ratePerMinute":6}`))
	for _, tool := range reader.tools() {
		want(t, tool.Name+" only reads", tool.Annotations.ReadOnlyHint, true)
	}
	if _, err := reader.CallTool(t.Context(), &mcp.CallToolParams{Name: "delete_faq", Arguments: map[string]string{"key": "1"}}); err == nil {
		t.Error("a reader could call delete_faq")
	}
	reader.use("get_agent", `{"id":"demo"}`, false)
	wantIn(t, reader.use("get_agent", `{"id":"`+other+`"}`, true), "tied to other agents")
	server.SetTime(server.Now().Add(-time.Minute)) // so that a slow machine earns no further call
	wantIn(t, reader.use("get_agent", `{"id":"demo"}`, true), "too many requests")
}

func TestNoManagementToolApprovesOrWidensRights(t *testing.T) {
	server, _ := start(t)
	// Whatever joins this list must not decide on a held call, nor change what a key may do.
	mayChange := strings.Fields(`run authorize inspect_result try_policy render_prompt publish_prompt update_agent
		create_faq update_faq delete_faq claim_ticket release_ticket reply_ticket note_ticket resolve_ticket judge_run`)
	forbidden := regexp.MustCompile(`/api/(keys|users|session|audit|webhooks|context|traces|upstreams|gate/(approvals|quarantines))`)
	everything := connect(t, server.URL+"/mcp/manage", apptest.AdminKey)
	for _, tool := range everything.tools() {
		if forbidden.MatchString(tool.Description) || !tool.Annotations.ReadOnlyHint && !slices.Contains(mayChange, tool.Name) {
			t.Errorf("%s is offered: %s", tool.Name, tool.Description)
		}
	}
	for _, name := range []string{"approve_call", "reject_call", "create_key", "save_policy", "restore_version", "update_tool", "create_agent"} {
		if _, err := everything.CallTool(t.Context(), &mcp.CallToolParams{Name: name}); err == nil || !strings.Contains(err.Error(), "unknown tool") {
			t.Errorf("%s: got %v, want an unknown tool", name, err)
		}
	}
}
