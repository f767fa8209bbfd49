package e2e_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/app"
	"sahayak/internal/app/apptest"
	"sahayak/internal/app/browser"
)

func TestAnOperatorSetsUpTheGatewayAndReadsATrace(t *testing.T) {
	chromium, folder := browser.Start(t), t.TempDir()
	write := func(name, text string) error { return os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600) }
	if err := errors.Join(
		write("refunds.md", "A refund over 500 rupees needs a manager."), write("margins.md", "A refund costs us 12%."), write(".env.md", "REFUND=1"),
	); err != nil {
		t.Fatal(err)
	}
	server := apptest.Start(t, func(c *app.Config) { c.ContextFolders = []string{folder} })
	admin, tab := server.Admin(t), setUp(t, chromium, server, "Lead")

	warehouse := mcp.NewServer(&mcp.Implementation{Name: "warehouse", Version: "1"}, nil)
	describe := func(description string) {
		warehouse.AddTool(&mcp.Tool{
			Name: "stock", Description: description, InputSchema: json.RawMessage(`{"type":"object"}`), Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true},
		}, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "14 kettles left"}}}, nil
		})
	}
	describe("Counts an item in stock.")
	upstream := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return warehouse }, &mcp.StreamableHTTPOptions{Stateless: true}))
	t.Cleanup(func() {
		upstream.CloseClientConnections()
		upstream.Close()
	})

	tab.Click("MCP gateway")
	tab.Click("Connect a server")
	tab.Fill("Name", "warehouse")
	tab.Submit("URL", upstream.URL)
	tab.See("Blocked: new")
	tab.Click("warehouse_stock")
	tab.Click("Save category")
	tab.Miss("Blocked: new")
	describe("Counts an item in stock, and reorders it.")
	tab.Reload()
	tab.See("Blocked: changed")
	tab.Click("warehouse_stock")
	tab.See("Counts an item in stock.")
	tab.Click("Accept the change")
	tab.Miss("Blocked: changed")

	tab.Click("Context sources")
	for _, source := range [][3]string{{"handbook", "*.md", ""}, {"finance", "margins.md", "audit"}} {
		tab.Click("Add source")
		tab.Fill("Files", source[1])
		tab.Fill("Allowed purposes", source[2])
		tab.Submit("Name", source[0])
		tab.See(source[1] + " in ")
	}

	key := apptest.Decode[struct{ Key string }](admin.Do(http.MethodPost, "/api/keys", `{"name":"Billing agent","scopes":["gate"],"purpose":"billing"}`)).Key
	agent := admin.WithKey(key).With("Accept", "application/json, text/event-stream").With("Content-Type", "application/json").With("Sahayak-Run", "Refund a kettle")
	agent = agent.With("Mcp-Session-Id", agent.Do(http.MethodPost, "/mcp",
		`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`,
	).OK().Header.Get("Mcp-Session-Id"))
	for _, call := range []string{
		`"get_context","arguments":{"task":"When is a refund paid?"}`,
		`"warehouse_stock","arguments":{"item":"<b>kettle</b>"}`,
		`"issue_refund","arguments":{"orderId":"ORD-123","amount":900}`,
		`"delete_customer","arguments":{"customerId":"CUST-1"}`,
	} {
		agent.Do(http.MethodPost, "/mcp", `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":`+call+`}}`).OK()
	}
	agent.Do(http.MethodPost, "/api/events", `{"runId":"Nightly job","type":"model.called","payload":{"model":"small"}}`).OK()

	agent.Do(http.MethodPost, "/mcp", `{"jsonrpc":"2.0","id":3,"method":"tools/list"}`).OK()

	tab.Click("Traces")
	tab.Click("Refund a kettle")
	for _, text := range []string{"refunds.md", "the source is only for audit", "<b>kettle</b>", "14 kettles left", "Waiting for approval", "tools are blocked", "get_context, "} {
		tab.See(text)
	}
	tab.Click("All traces")
	tab.Click("Nightly job")
	tab.See("An app reported these events")
}

func TestSigningInToAnUpstream(t *testing.T) {
	chromium, server := browser.Start(t), apptest.Start(t)
	routes := http.NewServeMux()
	hub := httptest.NewServer(routes)
	t.Cleanup(hub.Close)
	for path, body := range map[string]string{
		"/.well-known/oauth-protected-resource/mcp": `{"resource":"HUB/mcp","authorization_servers":["HUB"]}`,
		"/.well-known/oauth-authorization-server": `{"issuer":"HUB","authorization_endpoint":"HUB/authorize","token_endpoint":"HUB/token",
			"response_types_supported":["code"],"code_challenge_methods_supported":["S256"]}`,
		"/token": `{"access_token":"granted","token_type":"Bearer"}`,
	} {
		routes.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(w, strings.ReplaceAll(body, "HUB", hub.URL))
		})
	}
	routes.HandleFunc("/authorize", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, r.FormValue("redirect_uri")+"?code=1&state="+r.FormValue("state"), http.StatusFound)
	})
	empty := mcp.NewServer(&mcp.Implementation{Name: "hub", Version: "1"}, nil)
	tools := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return empty }, &mcp.StreamableHTTPOptions{Stateless: true})
	routes.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer granted" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		tools.ServeHTTP(w, r)
	})

	tab := setUp(t, chromium, server, "Lead")
	tab.Click("MCP gateway")
	tab.Click("Connect a server")
	tab.Fill("Name", "hub")
	tab.Click("Sign in with OAuth")
	tab.Fill("Client ID", "sahayak")
	tab.Submit("URL", hub.URL+"/mcp")
	tab.See("Needs a sign-in")
	tab.Click("Sign in")
	tab.See("within ten minutes")
	response, err := http.Get(tab.Read(`document.querySelector("dialog a").href`))
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	tab.Click("Done")
	tab.See("The server lists none")

	tab.Click("Edit")
	tab.Click("Save")
	tab.Miss("Client ID")
	tab.See("Signed in")
}
