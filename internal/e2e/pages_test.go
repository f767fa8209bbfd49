package e2e_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/app/browser"
	"sahayak/internal/conversation"
	"sahayak/internal/ident"
	"sahayak/internal/pipeline"
	"sahayak/internal/run"
)

func TestLogFiltersAndTracesLiveInTheURL(t *testing.T) {
	chromium, server := browser.Start(t), apptest.Start(t)
	const answered, lookedUp = "What is your return policy?", "Where is my order ORD-12345?"
	server.Public(t).Chat("demo").Say(answered)
	server.Public(t).Chat("demo").Say(lookedUp)
	// These are all that the first page of a search for customers' chats reads.
	for range 10_000 {
		id := ident.New()
		hidden := run.Run{ID: id, AgentID: "demo", ConversationID: id.String(), Turn: 1, Test: true}
		if err := server.Store.Append(t.Context(), &conversation.Turn{Run: hidden}); err != nil {
			t.Fatal(err)
		}
	}
	lead := setUp(t, chromium, server, "Support lead")

	lead.Click("Logs")
	lead.Choose("Test chats", "Customers only")
	lead.See(answered)
	lead.Choose("Action", "Tool call")
	lead.Miss(answered)
	lead.Click(lookedUp)
	lead.See("order_lookup")

	lead.Reload()
	lead.See("order_lookup")
	lead.Click("Close")
	lead.SeeValue("Action", "tool_call")
	lead.Miss(answered)
	sheet := string(lead.Download("Export CSV", filepath.Join(t.TempDir(), "runs.csv")))
	if !strings.Contains(sheet, lookedUp) || strings.Contains(sheet, answered) {
		t.Errorf("the export does not follow the filter:\n%s", sheet)
	}
	lead.Click("Clear")
	lead.SeeValue("Action", "")
	lead.Choose("Test chats", "Customers only")
	lead.See(answered)
}

func TestTeachingAnFAQAndAnIntent(t *testing.T) {
	chromium, server := browser.Start(t), apptest.Start(t)
	const aboutPoints, aboutWeather = "Do you have a loyalty programme?", "Will it rain in the hills tomorrow?"
	ask := func(message string) pipeline.Response { return server.Public(t).Chat("demo").Say(message) }
	for _, message := range []string{aboutPoints, aboutPoints, aboutWeather} {
		if reply := ask(message); reply.Gap == "" {
			t.Fatalf("%q needs no teaching: %s", message, reply.Response)
		}
	}
	lead := setUp(t, chromium, server, "Support lead")
	lead.Click("Improve")
	lead.See(aboutPoints)

	lead.Click("Teach")
	lead.Click("An existing FAQ")
	lead.Click("Preview changes")
	lead.See("Choose an FAQ.")
	lead.Fill("Search FAQs", "discount")
	lead.Miss("What is your return policy?")
	lead.Click("Are there any offers")
	lead.Click("Preview changes")
	lead.See("This wording gets a new answer.")
	if reply := ask(aboutPoints); reply.FAQID != "" {
		t.Errorf("the preview changed the answer to %q", reply.Response)
	}
	lead.Click("Save")
	lead.Miss(aboutPoints)
	if reply := ask(aboutPoints).Response; !strings.Contains(reply, "WELCOME10") {
		t.Errorf("after the lesson the answer is %q", reply)
	}

	lead.Click("Teach")
	lead.Click("An intent")
	lead.Choose("Intent", "Human request")
	lead.Click("Preview changes")
	lead.Click("Save")
	lead.See("Nothing to teach")
	if got := ask(aboutWeather).Classification.Intent; got != "human_request" {
		t.Errorf("after the lesson the intent is %s", got)
	}
}

func TestAnAdminRunsTheSettings(t *testing.T) {
	chromium, server := browser.Start(t), apptest.Start(t)
	var received atomic.Int32
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { received.Add(1) }))
	defer receiver.Close()
	lead := setUp(t, chromium, server, "Support lead")
	lead.Click("Settings")

	t.Log("a viewer can read the inbox, but not answer")
	lead.Click("Add user")
	lead.Fill("Name", "Auditor")
	lead.Fill("Email", "auditor@example.com")
	lead.Click("Viewer")
	lead.Submit("First password", password)
	lead.See("auditor@example.com")
	ticketID := server.Public(t).Chat("demo").Say("I want to talk to a person").TicketID
	viewer := chromium.Open(server.URL + "/inbox?ticket=" + ticketID)
	viewer.Fill("Email", "auditor@example.com")
	viewer.Submit("Password", password)
	viewer.See("Hidden from your role")
	viewer.Miss("Claim")
	viewer.Miss("Settings")

	t.Log("a key works until it is revoked")
	lead.Click("API keys")
	lead.Click("Create key")
	lead.Click("See agents, logs and tickets")
	lead.Submit("Name", "Reports")
	reports := server.Public(t).WithKey(lead.Read(`document.querySelector(".copyable pre")?.textContent`))
	reports.Do(http.MethodGet, "/api/logs", nil).OK()
	lead.Click("Done")
	lead.Click("Revoke")
	lead.See("Revoke Reports?")
	lead.Click("Revoke")
	lead.See("Revoked")
	if status := reports.Do(http.MethodGet, "/api/logs", nil).Status; status != http.StatusUnauthorized {
		t.Errorf("a revoked key got status %d", status)
	}

	t.Log("a webhook's delivery can be replayed")
	lead.Click("Webhooks")
	lead.Click("Add webhook")
	lead.Submit("URL", receiver.URL)
	lead.See("whsec_")
	lead.Click("Done")
	lead.Click("Send a test")
	lead.See("Delivered")
	lead.Click("Replay")
	lead.See("Queued again")
	lead.Until(`!document.querySelector("[aria-busy]")`)
	lead.See("Delivered")
	if got := received.Load(); got != 2 {
		t.Errorf("the endpoint was called %d times, want 2", got)
	}

	lead.Click("Changes")
	lead.See("Added the user Auditor (viewer)")
}
