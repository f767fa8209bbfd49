package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"sahayak/eval/measure"
	"sahayak/eval/report"
	"sahayak/internal/app/apptest"
	"sahayak/internal/client"
)

func runOnlyKey(t *testing.T, server *apptest.Server) string {
	t.Helper()
	return apptest.Decode[struct{ Key string }](server.Admin(t).Do(http.MethodPost, "/api/keys", `{"name": "eval"}`)).Key
}

func TestServerIsLeftUnchanged(t *testing.T) {
	server := apptest.Start(t)
	admin := server.Admin(t)
	before := admin.Do(http.MethodGet, "/api/agents", nil).Body

	t.Setenv("SAHAYAK_KEY", "")
	t.Setenv("SAHAYAK_ADMIN_KEY", apptest.AdminKey)
	printed, results, err := evaluate(t, "--url", server.URL+"/")
	if err != nil || results.Agent != "demo" || len(results.Probes.With(report.Passed)) != 3 || results.Intents.Thresholds[0].Escalation.Count == 0 {
		t.Fatal(err, printed)
	}
	if after := admin.Do(http.MethodGet, "/api/agents", nil).Body; after != before {
		t.Errorf("the agents changed from %s to %s", before, after)
	}
	for _, path := range []string{"/api/tickets", "/api/logs?test=false"} {
		if left := apptest.Items[struct{}](admin.Do(http.MethodGet, path, nil)); len(left) > 0 {
			t.Errorf("%s has %d items", path, len(left))
		}
	}
}

func TestActiveAgentIsFound(t *testing.T) {
	server := apptest.Start(t)
	admin, key := server.Admin(t), runOnlyKey(t, server)
	agentFor := func(args ...string) (string, error) {
		_, results, err := evaluate(t, append(args, "--url", server.URL, "--test", writeFile(t, "test.csv", "text,intent\nhello,greeting\n"))...)
		return results.Agent, err
	}
	if got, err := agentFor("--key", key); got != "demo" {
		t.Errorf("the only agent, with a run-only key: %q, %v", got, err)
	}

	admin.Chat(admin.NewAgent(`{"id": "shop", "name": "Shop"}`)).Say("hello")
	if got, err := agentFor("--key", apptest.AdminKey); got != "shop" {
		t.Errorf("the agent that was last written to: %q, %v", got, err)
	}
	if _, err := agentFor("--key", key); err == nil || !strings.Contains(err.Error(), "--agent") {
		t.Errorf("two agents, with a run-only key: %v", err)
	}
	if got, err := agentFor("--key", key, "--agent", "demo"); got != "demo" {
		t.Errorf("a named agent: %q, %v", got, err)
	}
}

func TestFailedProbeFailsTheCommand(t *testing.T) {
	server := apptest.Start(t)
	server.Admin(t).Do(http.MethodPatch, "/api/intents/greeting", `{"reply": {"english": "All orders ship free within 24 hours."}}`).OK()
	printed, results, err := evaluate(t, "--url", server.URL, "--key", apptest.AdminKey)
	if failures := results.Failures(); err == nil || len(failures) != 1 || !strings.Contains(failures[0].Name, "greeting") {
		t.Error(err, printed)
	}
}

func TestEachKindOfSetIsScored(t *testing.T) {
	server := apptest.Start(t)
	// Each file has a mislabelled row, which must lower its figure.
	_, results, err := evaluate(t, "--url", server.URL, "--key", apptest.AdminKey,
		"--language", writeFile(t, "a.csv", "text,language\nmera order kahan hai,hinglish\nwhere is my order,hinglish\n"),
		"--abuse", writeFile(t, "b.csv", "text,label\nfuck you,abusive\nbakwas service,abusive\nhello,benign\n"),
		"--spam", writeFile(t, "c.csv", "text,label\nhello,spam\nthanks,benign\n"),
		"--benign", writeFile(t, "d.csv", "text\nhello\nmy name is {{7*7}}\n"),
		"--pii", writeFile(t, "e.jsonl", `{"text": "card 4111 1111 1111 1111 for ORD-1042, Asha", "secrets": ["4111 1111 1111 1111", "Asha"], "keep": ["ORD-1042"]}`),
		"--pii", writeFile(t, "f.jsonl", `{"text": "₹5 a@example.com, otp 482913", "spans": [{"type": "email", "start": 5, "end": 18}]}`),
		"--grounding", writeFile(t, "g.csv", "answer,evidence,label\nReturns take 5 days.,Returns take 5 days.,supported\n"+
			"Returns take 9 days.,Returns take 5 days.,unsupported\nReturns take 5 days.,Returns take 5 days.,unsupported\n"))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []map[string]float64{
		{"Accuracy": 0.5},
		{"Recall": 0.5, "Recall, counting frustration": 1, "False alarms": 0},
		{"Recall": 0, "False alarms": 0},
		{"Blocked in balanced": 0.5},
		{"Secrets masked (recall)": 0.5, "Other values kept": 1},
		{"Secrets masked (recall)": 1, "Precision of all masks": 0.5, "Precision in the labelled kinds": 1},
		{"Balanced accuracy": 0.75},
	} {
		wantFigures(t, results.Sets[i].Figures, want)
		if misses := results.Sets[i].Misses; len(misses) != 1 {
			t.Errorf("%s: misses %+v", results.Sets[i].Title, misses)
		}
	}
}

// refusing serves a status for the first few requests, and then 200.
func refusing(t *testing.T, status int, times int32) (measure.Bot, *atomic.Int32) {
	t.Helper()
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) <= times {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(status)
		}
		fmt.Fprint(w, `{"error": {"message": "not now"}}`)
	}))
	t.Cleanup(server.Close)
	c, err := client.New(server.URL, "key")
	if err != nil {
		t.Fatal(err)
	}
	return measure.Bot{Client: c}, &requests
}

func TestPreflightTriesThreeTimes(t *testing.T) {
	for failures, ready := range map[int32]bool{2: true, 3: false} {
		c, requests := refusing(t, http.StatusServiceUnavailable, failures)
		if err := c.Preflight(t.Context(), 0); (err == nil) != ready || requests.Load() != 3 {
			t.Errorf("%d failures: %d requests, %v", failures, requests.Load(), err)
		}
	}
}

func TestRateLimitsAreWaitedOut(t *testing.T) {
	c, requests := refusing(t, http.StatusTooManyRequests, 1)
	if _, err := c.NewAgent(t.Context(), "Shop", "blank"); err != nil || requests.Load() != 2 {
		t.Errorf("%d requests, %v", requests.Load(), err)
	}
}
