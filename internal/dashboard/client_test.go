package dashboard_test

import (
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/llm/standin"
)

func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	printed, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, printed)
	}
	return string(printed)
}

// looksUpAnOrder plays a model that calls the tool that it is offered, and repeats the result.
func looksUpAnOrder(w http.ResponseWriter, r standin.Request) {
	switch result := r.Get(`messages.#(role=="tool").content`); {
	case result.Exists():
		standin.Says(result.Str)(w, r)
	case r.Get("tools").Exists():
		standin.Replies(http.StatusOK, `{"choices":[{"index":0,"finish_reason":"tool_calls","message":{"role":"assistant","tool_calls":[`+
			`{"id":"1","type":"function","function":{"name":"order_lookup","arguments":"{\"orderId\":\"ORD-1042\"}"}}]}}]}`)(w, r)
	default:
		standin.Says("A warm lamp.")(w, r)
	}
}

func TestTheClientLibraryAndItsExamples(t *testing.T) {
	server := apptest.Start(t)
	admin := server.Admin(t)
	admin.Do(http.MethodPost, "/api/providers", `{"name":"local","kind":"openai","baseUrl":"`+standin.Start(t, looksUpAnOrder).URL+`","models":[{"id":"small"}]}`).OK()
	key := apptest.Decode[struct{ Key string }](admin.Do(http.MethodPost, "/api/keys", `{"name":"app","scopes":["run","gate","models"]}`)).Key
	for script, wanted := range map[string][]string{
		"test/faults.test.js":    {"fail 0"},
		"test/server.test.js":    {"fail 0"},
		"examples/chat.js":       {"within 30 days", "₹499"},
		"examples/openai.js":     {"A warm lamp.\nAnswered by local."},
		"examples/ai-sdk.js":     {`"status":"shipped"`},
		"examples/agent-loop.js": {"order_lookup ran", "issue_refund waits", "delete_customer was not allowed", "taken its 3 steps"},
		"examples/suite.js":      {"contains: mean 1, pass"},
	} {
		t.Run(script, func(t *testing.T) {
			node := apptest.InWeb(t, "node", "client/"+script)
			node.Env = append(node.Env, "SAHAYAK_URL="+server.URL, "SAHAYAK_KEY="+key, "SAHAYAK_ADMIN_KEY="+apptest.AdminKey, "SAHAYAK_MODEL=auto")
			printed := output(t, node)
			for _, want := range wanted {
				if !strings.Contains(printed, want) {
					t.Errorf("%q is not in:\n%s", want, printed)
				}
			}
		})
	}
}

func TestThePackedClientInstallsWithItsTypes(t *testing.T) {
	outer := t.TempDir()
	project := filepath.Join(outer, "project")
	pack := apptest.InWeb(t, "npm", "pack", "./client", "--silent", "--pack-destination", outer)
	tarball := filepath.Join(outer, strings.TrimSpace(output(t, pack)))
	consumer, err := os.ReadFile(filepath.Join(pack.Dir, "client/test/consumer.ts"))
	if err := errors.Join(err,
		os.CopyFS(project, os.DirFS(filepath.Join(pack.Dir, "client/examples"))),
		os.WriteFile(filepath.Join(project, "consumer.ts"), consumer, 0o600),
		os.WriteFile(filepath.Join(project, "package.json"), []byte(`{"type":"module"}`), 0o600),
		os.WriteFile(filepath.Join(project, "tsconfig.json"), []byte(`{"compilerOptions":{"strict":true,"checkJs":true,"noEmit":true,`+
			`"skipLibCheck":true,"module":"nodenext","types":["node"]}}`), 0o600),
		// The SDKs are found a folder higher, so that the project holds only the tarball.
		os.Symlink(filepath.Join(pack.Dir, "node_modules"), filepath.Join(outer, "node_modules")),
	); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{
		{"npm", "install", "--offline", "--no-audit", "--no-fund", tarball},
		{"node", "--input-type=module", "--eval", `import { Sahayak } from "sahayak-client"`},
		{"node", "../node_modules/typescript/bin/tsc"},
	} {
		command := apptest.InWeb(t, args[0], args[1:]...)
		command.Dir = project
		output(t, command)
	}
}
