package cli_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sahayak/internal/agentfile"
	"sahayak/internal/app/apptest"
	"sahayak/internal/evaluation"
	"sahayak/internal/llm/standin"
)

const (
	outputsSuite = "../../eval/suites/outputs.json"
	demoSuite    = "../../eval/suites/demo.yaml"
	ofMessages   = "evaluators: [{type: intent_match}, {type: action_match}, {type: reply_match}, {type: ticket_match}]\n" +
		"thresholds: {intent_match: 1, action_match: 1, reply_match: 1, ticket_match: 1}\n"
)

func suiteFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// wantEval runs sahayak eval, and returns its standard output.
func wantEval(t *testing.T, args []string, wantCode int, parts ...string) string {
	t.Helper()
	stdout, stderr, code := run(t.Context(), append([]string{"eval"}, args...)...)
	for _, part := range parts {
		if !strings.Contains(stdout+stderr, part) {
			t.Errorf("%v does not say %q:\n%s%s", args, part, stdout, stderr)
		}
	}
	if code != wantCode {
		t.Errorf("%v exits with %d, want %d:\n%s%s", args, code, wantCode, stdout, stderr)
	}
	return stdout
}

func TestEvalScoresOutputs(t *testing.T) {
	printed := wantEval(t, []string{"run", outputsSuite}, 0, "Every threshold is met.")
	if manual, err := os.ReadFile("../../docs/suites.md"); err != nil || !strings.Contains(string(manual), printed) {
		t.Errorf("docs/suites.md does not show (%v):\n%s", err, printed)
	}

	missed := suiteFile(t, "a.yml", "evaluators: [{type: valid_json}]\nthresholds: {valid_json: 1}\ncases: [{id: prose, output: hello}]\n")
	junit := filepath.Join(t.TempDir(), "junit.xml")
	var report evaluation.Report
	if err := json.Unmarshal([]byte(wantEval(t, []string{"run", missed, "--json", "--junit", junit}, 1)), &report); err != nil || report.Cases[0].ID != "prose" {
		t.Errorf("%+v, %v", report, err)
	}
	if written, err := os.ReadFile(junit); err != nil || !strings.Contains(string(written), `failures="2"`) {
		t.Errorf("%s, %v", written, err)
	}

	wantEval(t, []string{"run", suiteFile(t, "a.json", "{\n\"case\": []}")}, 2, "a.json: case: is not a known key", "(line 2)")
	wantEval(t, []string{"run", "absent.json"}, 2, "absent.json: no such file")
	wantEval(t, []string{"run", missed, "--junit", filepath.Join(junit, "below")}, 2, "--junit")
	wantEval(t, []string{"rubrics"}, 0, "grounded", "helpful", "tone", "right_language")
}

func TestEvalPlaysMessages(t *testing.T) {
	server := apptest.Start(t)
	t.Setenv("SAHAYAK_URL", server.URL)
	t.Setenv("SAHAYAK_KEY", apptest.AdminKey)

	t.Run("on a server, as test runs", func(t *testing.T) {
		if wantEval(t, []string{"run", demoSuite, "--json"}, 0) != wantEval(t, []string{"run", demoSuite, "--json", "--agent", "demo"}, 0) {
			t.Error("two runs differ")
		}
		for _, path := range []string{"/api/tickets", "/api/logs?test=false"} {
			if left := apptest.Items[struct{}](server.Admin(t).Do(http.MethodGet, path, nil)); len(left) > 0 {
				t.Errorf("%s has %d items", path, len(left))
			}
		}
		wantEval(t, []string{"run", suiteFile(t, "a.yaml", ofMessages+"cases: [{messages: [{say: hello, tickets: 0}]}]")}, 1, "FAIL ticket_match: no case was scored")
		wantEval(t, []string{"run", suiteFile(t, "a.yaml", ofMessages+"cases: [{messages: [hello, {resolve: true}]}]")}, 2, "cases[0].messages[1]: needs a temporary installation")
		wantEval(t, []string{"run", demoSuite, "--agent", "absent"}, 5, "cases[0]: messages[0]")
	})

	t.Run("against an agent's file", func(t *testing.T) {
		demo, err := server.Agents.Get("demo")
		if err != nil {
			t.Fatal(err)
		}
		content, err := agentfile.Encode(demo.Draft())
		if err != nil {
			t.Fatal(err)
		}
		wantEval(t, []string{"run", demoSuite, "--agent-file", suiteFile(t, "agent.yaml", string(content))}, 0)
	})

	t.Run("each unmet expectation is named", func(t *testing.T) {
		wrong := suiteFile(t, "a.yaml", ofMessages+`setup: {time: "2031-03-14T09:00:00Z"}
cases:
  - id: wrong
    language: hindi
    messages: [{say: hello there, intent: thanks, action: block, awaiting: orderId, source: faq, has: [goodbye], lacks: [HELP], tickets: 1, ticket: {kind: handoff}}]
  - id: silent
    messages: [get me a human, {staff: "Hello", ticket: {kind: request, reason: x, order: "1", priority: low}}, "are you there?"]
`)
		wantEval(t, []string{"run", wrong}, 1, "wrong: messages[0]: intent is greeting, want thanks", "language is", "action is", "awaiting is", "source is",
			`"goodbye" is missing`, `"HELP" must not`, "number of tickets", "no ticket", "ticket's kind", "ticket's reason", "ticket's order", "ticket's priority", "silent: messages[2]: a reply is empty")
	})

	t.Run("a model judges the latest replies", func(t *testing.T) {
		model := standin.Start(t, standin.Says(`{"score": 2, "reason": "It is curt."}`))
		server.Admin(t).Do(http.MethodPost, "/api/providers", fmt.Sprintf(`{"name": "near", "region": "in", "baseUrl": %q, "models": [{"id": "small"}]}`, model.URL)).OK()
		chat := server.Public(t).Chat("demo")
		chat.Say("hello")
		last := chat.Say("thanks")
		wantEval(t, []string{"judge", "--last", "5", "--rubric", "tone"}, 0, last.RunID.String(), "It is curt.", "mean of 2", "2.00")
		model.Behave(standin.Says("Five stars!"))
		wantEval(t, []string{"judge", last.RunID.String()}, 1, "calls that gave no score: 4")
		wantEval(t, []string{"judge"}, 2, "--last")
		wantEval(t, []string{"run", suiteFile(t, "a.yaml", wantEval(t, []string{"case", last.ConversationID}, 0, "say: thanks"))}, 0)
	})
}
