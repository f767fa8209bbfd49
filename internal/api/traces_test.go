package api_test

import (
	"fmt"
	"strings"
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/gate"
	"sahayak/internal/library"
	"sahayak/internal/reported"
)

type trace struct {
	RunID    string
	Reported bool
	Events   []struct {
		Type, Path string
		Payload    struct{ Withheld []library.Withheld }
	}
}

func (t trace) types() string {
	var types []string
	for _, e := range t.Events {
		types = append(types, e.Path+":"+e.Type)
	}
	return strings.Join(types, " ")
}

func traceOf(c apptest.Client, id fmt.Stringer) trace {
	return apptest.Decode[trace](c.Do(get, "/api/traces/"+id.String(), nil))
}

func TestWhatIsWithheldIsInTheTraceAndNowhereElse(t *testing.T) {
	_, admin, _ := startWithHandbook(t)
	agent, _ := keyWith(admin, `"gate","read"`)
	run := apptest.Decode[gate.Run](agent.Do(post, "/api/gate/runs", `{}`)).ID
	inRun := `,"runId":"` + run.String() + `"`
	told := askContext(agent, "refund", inRun).Body
	authorize(agent, sampleLookup+inRun)

	seen := traceOf(admin, run)
	want(t, "events", seen.types(), "system:run.started context:context.selected context:context.excluded action:authorization.decided")
	rules := map[string]string{}
	for _, withheld := range seen.Events[2].Payload.Withheld {
		rules[withheld.Title] = withheld.Rule
	}
	read := func(path string) string { return agent.Do(get, fmt.Sprintf(path, run), nil).OK().Body }
	told += read("/api/traces/%s") + read("/api/gate/runs/%s") + read("/api/logs/%s")
	for path, rule := range map[string]string{
		"finance/margins.md": "purpose", ".env": "dotfile", ".git/": "dotfile", "refunds.db": "database", "renamed.txt": "database",
		"refund.png": "binary", "huge.md": "size", "leaves.md": "link", "alias.md": "link", "planted.md": "injection",
	} {
		want(t, path, rules[path], rule)
		wantNotIn(t, "what the agent can see", told, path)
	}
	wantNotIn(t, "what the agent can see", told, "ithheld", "excluded", "margin", "outside")

	alone := apptest.Decode[library.Answer](askContext(agent, "refund", "")).DecisionID
	wantIn(t, traceOf(admin, alone).types(), "context.excluded")
	want(t, "traces", len(walk[trace](admin, "/api/traces?limit=1")), 2)
}

func TestReportedEventsFormRunsOfTheirOwn(t *testing.T) {
	server, admin := start(t)
	app, _ := keyWith(admin, `"gate"`)
	other, _ := keyWith(admin, `"gate"`)
	report := func(c apptest.Client, body string) reported.Outcome {
		return apptest.Decode[reported.Outcome](c.Do(post, "/api/events", body))
	}
	own := apptest.Decode[gate.Run](app.Do(post, "/api/gate/runs", `{}`)).ID
	event := func(id, rest string) string { return fmt.Sprintf(`{"runId":"%s","id":%q,%s}`, own, id, rest) }
	called := event("b", `"type":"model.called","payload":{"prompt":"call 9876543210","apiKey":"hunter2hunter2"}`)

	first := report(app, called)
	second := report(app, "["+called+","+event("a", `"type":"run.started","timestamp":"2020-01-01T00:00:00Z"`)+"]")
	want(t, "the batch", fmt.Sprint(second), fmt.Sprint(reported.Outcome{Accepted: 1, Repeated: 1, Runs: first.Runs}))
	foreign := report(other, `{"events":[`+called+`,{"runId":"`+first.Runs[0].String()+`","type":"run.completed"}]}`)
	want(t, "another key's events", foreign.Accepted, 2)

	want(t, "the app's run", traceOf(admin, first.Runs[0]).types(), "system:run.started model:model.called")
	want(t, "it is marked", traceOf(admin, first.Runs[0]).Reported, true)
	want(t, "the gateway's run", traceOf(admin, own).types(), "system:run.started")
	wantOutcome(t, authorize(app, sampleLookup+`,"runId":"`+first.Runs[0].String()+`"`), gate.Deny, "none of this principal's runs")
	wantNotIn(t, "the database", databaseBytes(t, server), "9876543210", "hunter2")

	many := func(n int) string {
		return "[" + strings.Repeat(`{"runId":"long","type":"tool.listed"},`, n-1) + `{"runId":"long","type":"tool.listed"}]`
	}
	for body, cause := range map[string]string{
		`[]`:                     "1 to 500",
		many(501):                "1 to 500",
		`{"type":"run.started"}`: "events[0].runId",
		`"text"`:                 "body",
		"[" + event("c", `"type":"run.completed"`) + "," + event("d", `"type":"x"`) + "]":    "events[1].type",
		event("e", `"type":"tool.called","payload":{"a":"`+strings.Repeat("a", 40_000)+`"}`): "payload",
	} {
		wantProblem(t, app.Do(post, "/api/events", body), 400, cause)
	}
	want(t, "events after a refused batch", len(traceOf(admin, first.Runs[0]).Events), 2)
	long := report(app, many(500)).Runs[0]
	report(app, many(499))
	wantProblem(t, app.Do(post, "/api/events", many(2)), 413, "at most 1000")
	want(t, "events of the long run", len(traceOf(admin, long).Events), 999)
}
