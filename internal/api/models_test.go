package api_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sahayak/internal/app/apptest"
	"sahayak/internal/audit"
	"sahayak/internal/llm"
	"sahayak/internal/llm/standin"
	"sahayak/internal/run"
)

func addProvider(t *testing.T, admin apptest.Client) string {
	t.Helper()
	body := fmt.Sprintf(`{"name":"near","region":"in","baseUrl":%q,"models":[{"id":"small"}]}`, standin.Start(t, standin.Says("OK")).URL)
	return apptest.Decode[llm.Provider](admin.Do(post, "/api/providers", body)).ID
}

func TestModelRunsAreNotTakenForChats(t *testing.T) {
	server, admin := start(t)
	server.Public(t).Chat("demo").Say("What is your return policy?")
	call := run.Begin(run.Model, "agent:demo")
	call.AgentID, call.Detail = "demo", []byte(`{"status":200}`)
	want(t, "error", server.Store.RecordCall(t.Context(), &call, llm.UsageRow{}, nil), nil)
	want(t, "error", server.Store.Rate(t.Context(), call.ID, run.Rating{}), nil)

	report := figures(t, server, "")
	want(t, "messages", report.Messages, 1)
	want(t, "unhelpful ratings", report.Ratings.Unhelpful, 0)

	unhelpful, err := server.Store.UnhelpfulRuns(t.Context(), "demo", 0, 10)
	want(t, "error", err, nil)
	want(t, "runs to learn from", len(unhelpful), 0)

	want(t, "lines exported", strings.Count(admin.Do(get, "/api/logs/export", nil).OK().Body, "\n"), 2)
	wantProblem(t, admin.Do(get, "/api/logs/export?kind=model", nil), 400, "kind")
	wantProblem(t, admin.Do(get, "/api/conversations/"+call.ID.String(), nil), 404, "conversation")
}

func TestChangesToProvidersAndPromptsAreRecorded(t *testing.T) {
	_, admin := start(t)
	provider := "/api/providers/" + addProvider(t, admin)
	admin.Do(post, provider+"/test", nil).OK()
	admin.Do("PATCH", provider, `{"region":"eu"}`).OK()
	admin.Do(remove, provider, nil).OK()
	admin.Do(post, "/api/prompts", `{"name":"greet","messages":[{"role":"user","content":"Hello"}]}`).OK()
	admin.Do(post, "/api/prompts/render", `{"id":"greet"}`).OK()
	admin.Do(remove, "/api/prompts/greet", nil).OK()

	var got []string
	for _, entry := range slices.Backward(apptest.Items[audit.Entry](admin.Do(get, "/api/audit", nil))) {
		got = append(got, entry.Summary)
	}
	if diff := cmp.Diff([]string{
		"Added the provider near (region in)", "Changed the provider near (region eu)", "Deleted the provider near",
		"Published version 1 of the prompt greet", "Deleted the prompt greet",
	}, got); diff != "" {
		t.Error(diff)
	}
}
