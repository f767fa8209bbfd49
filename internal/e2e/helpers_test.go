// Package e2e_test uses the dashboard and the widget in Chromium, against the whole product.
package e2e_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/app/browser"
)

const password = "correct horse battery"

// setUp follows the set-up link of a new installation, and returns the first admin's tab.
func setUp(t *testing.T, chromium *browser.Browser, server *apptest.Server, name string) *browser.Tab {
	t.Helper()
	token, err := server.Users.SetupToken(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	tab := chromium.Open(server.URL + "/setup#" + token)
	tab.Fill("Your name", name)
	tab.Fill("Email", "lead@example.com")
	tab.Submit("Password", password)
	tab.See("New agent")
	return tab
}

// store is a shop's own site, on an origin of its own.
type store struct {
	URL     string
	snippet atomic.Value
}

func newStore(t *testing.T) *store {
	s := &store{}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><title>Store</title><link rel="icon" href="data:,"><h1>A store</h1>%s`, s.snippet.Load())
	}))
	t.Cleanup(site.Close)
	s.URL = site.URL
	return s
}

// paste puts HTML on the store's page, and returns the page's URL.
func (s *store) paste(snippet string) string {
	s.snippet.Store(snippet)
	return s.URL
}

func snippet(server *apptest.Server, agentID string) string {
	return fmt.Sprintf(`<script src="%s/widget.js" data-agent="%s" async></script>`, server.URL, agentID)
}

// allow lets a store show the demo agent's widget.
func allow(t *testing.T, server *apptest.Server, s *store) {
	t.Helper()
	server.Admin(t).Do(http.MethodPatch, "/api/agents/demo", map[string][]string{"allowedOrigins": {s.URL}}).OK()
}

// chat is a customer's open widget.
type chat struct {
	browser.View
	page *browser.Tab
}

func openChat(chromium *browser.Browser, url string) chat {
	page := chromium.Open(url)
	page.Click("Chat with us")
	return chat{page.Frame(), page}
}

func (c chat) say(message string) { c.Submit("Your message", message) }

func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
