package api_test

import (
	"database/sql"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil/promlint"

	"sahayak/internal/metrics"
	"sahayak/internal/policy"
	"sahayak/internal/run"
)

func TestMetrics(t *testing.T) {
	server, admin := start(t)
	public := server.Public(t)
	scraper, _ := keyWith(admin, `"metrics"`)
	program, _ := keyWith(admin, `"manage","models"`)
	wantProblem(t, public.Do(get, "/metrics", nil), http.StatusUnauthorized, "metrics")
	wantProblem(t, program.Do(get, "/metrics", nil), http.StatusForbidden, "metrics")
	wantProblem(t, scraper.Do(get, "/api/logs", nil), http.StatusForbidden, "read")

	down := newBackend(t, http.StatusBadGateway, "")
	admin.Do(post, "/api/webhooks", `{"url":"`+down.URL+`","events":["ticket.created"]}`).OK()
	addProvider(t, admin)
	program.Do(post, "/v1/chat/completions", `{"model":"small","messages":[{"role":"user","content":"Hi"}]}`).OK()
	for _, message := range []string{askForPolicy, "Where is my order ORD-12345?", askForPerson} {
		public.Chat("demo").Say(message)
	}
	for range 2 { // one turn, and its repeat
		public.With("Idempotency-Key", "7f9c2ba4-e88f-4d27-9b1a-5c3e0d6f8a21").Chat("demo").Say(askForPolicy)
	}
	public.Do(get, "/", nil).OK()
	public.Do(get, "/widget.js", nil).OK()
	public.Do(post, "/api/run", "{")
	admin.Do(get, "/api/logs/private-1?text=private-2", nil)
	public.Do("PRIVATE", "/private-3", nil)

	text := scraper.Do(get, "/metrics", nil).OK().Body
	wantIn(t, text,
		`sahayak_http_requests_total{route="POST /api/run",status="200"} 5`,
		`sahayak_http_requests_total{route="GET pages",status="200"} 2`,
		`sahayak_http_requests_total{route="POST /api/run",status="400"} 1`,
		`sahayak_http_requests_total{route="unmatched",status="404"} 1`,
		`sahayak_http_request_duration_seconds_count{route="GET /api/logs/:runId"} 1`,
		`sahayak_turns_total{action="answer"} 2`, `sahayak_turns_total{action="escalate"} 1`,
		`sahayak_gate_verdicts_total{door="chat",verdict="allow"} 1`,
		`sahayak_model_calls_total{outcome="ok",provider="near"} 1`,
		"sahayak_webhook_backlog 1", "sahayak_write_failures_total 0", "go_goroutines ")
	wantNotIn(t, "the metrics", text, `sahayak_stage_duration_seconds_count{stage="classify"} 0`, "private", "PRIVATE")
	if problems, err := promlint.New(strings.NewReader(text)).Lint(); err != nil || len(problems) > 0 {
		t.Error(problems, err)
	}
}

func TestReadinessFollowsTheDatabase(t *testing.T) {
	server, admin := start(t)
	if server.Store.Shared() {
		t.Skip("the triggers are SQLite's")
	}
	public := server.Public(t)
	db, err := sql.Open("sqlite3", server.Config.DatabasePath())
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	after := func(statement string, status int) {
		t.Helper()
		if _, err := db.Exec(statement); err != nil {
			t.Fatal(err)
		}
		eventually(t, "/readyz after "+statement, func() bool { return public.Do(get, "/readyz", nil).Status == status })
		public.Do(get, "/healthz", nil).OK()
	}
	const refuse = " BEGIN SELECT RAISE(FAIL, 'no room'); END"
	after("CREATE TRIGGER refuse BEFORE INSERT ON installation"+refuse, http.StatusServiceUnavailable)
	after("DROP TRIGGER refuse", http.StatusOK)

	// The probe's own row is taken, but turns are not.
	after("CREATE TRIGGER refuse BEFORE INSERT ON runs"+refuse, http.StatusOK)
	public.Chat("demo").Say(askForPolicy)
	after("SELECT 1", http.StatusServiceUnavailable)
	wantNotIn(t, "the metrics", admin.Do(get, "/metrics", nil).OK().Body, "sahayak_write_failures_total 0")
	after("DROP TRIGGER refuse", http.StatusOK)
}

// BenchmarkMetricsOfARun is all that /api/run pays for being counted.
func BenchmarkMetricsOfARun(b *testing.B) {
	m := metrics.New("", nil)
	route, latency, now := m.Requests.Route(post, "/api/run"), &run.Latency{}, time.Now()
	b.ReportAllocs()
	for b.Loop() {
		now = now.Add(25 * time.Microsecond)
		m.Verdicts.Observe(policy.Chat, policy.Allow)
		m.Turns.Observe("tool_call", latency, now)
		route.Observe(http.StatusOK, time.Millisecond)
	}
}
