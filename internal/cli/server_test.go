package cli_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"sahayak/internal/app/apptest"
	"sahayak/internal/llm/standin"
)

// terminal runs commands as a user does, in a folder of its own.
type terminal struct{ *testing.T }

// words splits a command line at spaces, but not within single quotes.
func words(line string) (args []string) {
	for _, word := range regexp.MustCompile(`'[^']*'|\S+`).FindAllString(line, -1) {
		args = append(args, strings.Trim(word, "'"))
	}
	return args
}

// exits checks a command's exit code and that it prints each pattern, and returns its standard output.
func (t terminal) exits(want int, line string, patterns ...string) string {
	t.Helper()
	stdout, stderr, code := run(t.Context(), words(line)...)
	if code != want {
		t.Fatalf("%s: exit %d, want %d\n%s\n%s", line, code, want, stdout, stderr)
	}
	all := stdout + "\n" + stderr
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(all) {
			t.Errorf("%s: no %s in\n%s", line, pattern, all)
		}
	}
	if strings.ContainsAny(strings.ReplaceAll(all, "\r\n", ""), "\x1b\r\a\u009b\u202e") || strings.Contains(all, apptest.AdminKey) {
		t.Errorf("%s printed an escape or the key: %q", line, all)
	}
	return stdout
}

func (t terminal) ok(line string, patterns ...string) string {
	t.Helper()
	return t.exits(0, line, patterns...)
}

// json returns one value of what a command prints under --json.
func (t terminal) json(line, path string) string {
	t.Helper()
	out := t.ok(line + " --json")
	if !json.Valid([]byte(out)) {
		t.Fatalf("%s printed no JSON: %s", line, out)
	}
	return gjson.Get(out, path).String()
}

func (t terminal) write(name, content string) {
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func (t terminal) read(name string) string {
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// piping gives the next command its standard input.
func (t terminal) piping(content string) terminal {
	name := filepath.Join(t.TempDir(), "stdin")
	t.write(name, content)
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	before := os.Stdin
	os.Stdin = file
	t.Cleanup(func() { os.Stdin, _ = before, file.Close() })
	return t
}

func TestCommandsAgainstAServer(t *testing.T) {
	server := apptest.Start(t)
	t.Setenv("SAHAYAK_URL", server.URL)
	t.Setenv("SAHAYAK_KEY", apptest.AdminKey)
	// In this order: until agents are added, none has to be named.
	for _, step := range []struct {
		name string
		test func(terminal, *apptest.Server)
	}{
		{"chat", testChat}, {"tickets", testTickets}, {"gate", testGate}, {"models", testModels}, {"keys", testKeys},
		{"profiles", testProfiles}, {"follow", testFollow}, {"agents", testAgents}, {"sheets", testSheets}, {"customers", testCustomers}, {"exit codes", testExitCodes},
	} {
		t.Run(step.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			step.test(terminal{t}, server)
		})
	}
}

func testChat(t terminal, _ *apptest.Server) {
	t.ok("status", "is up", `Agents +demo`, "0 waiting", "0 pending")
	replies := t.piping("Where is my order?\r\n\nORD-12345\n/new\nवापसी नीति क्या है\n/quit\nunsent\n").ok("chat", `awaiting=orderId`, `tool=order_lookup`, "language=hindi")
	if !strings.Contains(replies, "ORD-12345") || strings.Contains(replies, "intent=") || strings.Contains(replies, "> ") {
		t.Errorf("standard output has more or less than the replies: %s", replies)
	}
	if turns := t.json("logs -n 4 --tests true", "#.turn"); turns != "[1,2,1]" {
		t.Errorf("the turns are %s", turns)
	}
	said := gjson.Parse(t.ok("chat Hello --json"))
	runID := said.Get("runId").Str
	t.exits(5, "feedback "+runID+" bad", "needs --session")
	t.ok("feedback " + runID + " bad --comment curt --session " + said.Get("sessionId").Str)
	t.ok("logs show "+runID, "Helpful +no curt", "Message +Hello")
	t.ok("logs export --search Hello", runID)
	if exported := t.json("logs export --search Hello", "runId"); exported != runID {
		t.Errorf("exported the run %s", exported)
	}
}

func testTickets(t terminal, _ *apptest.Server) {
	t.ok("chat 'I want to talk to a human agent'")
	if count := t.json("tickets list", "#"); count != "0" {
		t.Errorf("a test opened %s tickets", count)
	}
	t.ok("chat --live 'I want to talk to a human agent \x1b]0;owned\a \u009b2J'")
	id := t.json("tickets queue", "0.id")
	t.ok("tickets claim "+id, "is claimed")
	t.ok("tickets note " + id + " 'red \x1b[31m\u009b\u202e'")
	t.ok("tickets reply " + id + " 'On it'")
	t.ok("tickets show "+id, `customer\n +I want to talk`, `staff.*\n +On it`)
	t.json("tickets show "+id, "id")
	t.ok("logs")
	t.ok("tickets release "+id, "is open")
	t.ok("tickets resolve "+id, "is resolved")
	t.ok("tickets list --status resolved", id)
}

func testGate(t terminal, server *apptest.Server) {
	outsider := server.Public(t).WithKey(t.ok("keys create billing --scopes gate"))
	runID := gjson.Get(outsider.Do(http.MethodPost, "/api/gate/runs", `{"task":"Refund \u001b[2J"}`).OK().Body, "runId").Str
	ask := func(tool, amount string) string {
		body := `{"runId":"` + runID + `","tool":"` + tool + `","arguments":{"orderId":"ORD-123","amount":` + amount + `}}`
		return gjson.Get(outsider.Do(http.MethodPost, "/api/gate/authorize", body).OK().Body, "approvalId").Str
	}
	first, second := ask("issue_refund", "300"), ask("issue_refund", "400")
	ask("no_such_tool", "1")
	t.ok("approvals list", first+`.*billing +issue_refund.*"amount":300`, second)
	t.ok("__complete approvals deny ''", second+"\tissue_refund")
	t.ok("approvals show "+first, "amount: 300")
	t.ok("approvals approve "+first, "approved")
	t.ok("approvals deny "+second+" --note 'too much'", "rejected")
	t.exits(1, "approvals approve "+second)
	if count := t.json("approvals list", "#"); count != "0" {
		t.Errorf("%s still wait", count)
	}
	t.ok("gate runs", runID+".*Refund")
	t.ok("gate trace "+runID, "authorization.decided +issue_refund", "rejected by .*too much")
	t.ok("gate calls --verdict block", "no_such_tool")
	t.ok("gate kill " + runID)
	t.ok("gate events", "call_denied", "run_killed")
	t.exits(2, "gate events --type denied", "call_denied")
}

func testModels(t terminal, _ *apptest.Server) {
	provider := standin.Start(t, standin.Says("Hi"))
	id := t.piping("provider-secret\n").json("providers add local --models small --base-url "+provider.URL, "id")
	t.ok("providers test local", "small answered")
	t.exits(5, "providers test far", `"far" does not exist`)
	if sent := provider.Last().Header.Get("Authorization"); sent != "Bearer provider-secret" {
		t.Errorf("the provider was sent %q", sent)
	}
	t.ok("providers list", id+" +local +openai .*healthy +small")
	t.ok("models", "small +local")

	provider.Behave(standin.Replies(http.StatusOK, `{"data":[{"index":1,"embedding":[3,4]},{"index":0,"embedding":[1,2]}],"usage":{"prompt_tokens":7}}`))
	if got := t.piping("one\ntwo\n").json("embed --model small", `#(text=="two").embedding.0`); got != "3" {
		t.Errorf("the second text's embedding starts with %s", got)
	}
	t.ok("feedback "+t.json("logs --kind model -n 1", "0.runId")+" good", "Rated")
	t.ok("usage --by provider,model", `local / small +2 +0 +0 +17 +5`)
	t.ok("cache purge", "0 purged")
	provider.Behave(standin.Replies(http.StatusUnauthorized, `{"error":{"message":"bad key"}}`))
	t.exits(1, "providers test "+id, "small failed")
	t.ok("providers disable " + id)
	t.ok("status", "local: disabled")
	t.ok("providers enable " + id)
	t.ok("providers delete --yes local", id)

	t.write("greet.yaml", "name: greet\nmessages:\n  - role: user\n    content: |-\n      Hello\n      \t{{who}}")
	t.ok("prompts publish greet.yaml", "version 1")
	if shown := t.ok("prompts show greet"); shown != t.read("greet.yaml") {
		t.Errorf("the prompt came back as %q", shown)
	}
	t.ok("prompts render greet who=Asha", "Asha")
	t.ok("prompts list", "greet +1 .*who")
	t.ok("prompts versions greet", "greet +1")
	t.ok("prompts delete greet --yes")
	t.exits(5, "prompts show greet")
}

func testKeys(t terminal, server *apptest.Server) {
	id := t.json("keys create till --scopes models --mask", "id")
	t.ok("keys limit "+id+" --monthly-budget 2", "USD a month +2\n", "Masks +yes")
	t.ok("cache purge " + id)
	t.exits(5, "cache purge key_none")
	t.ok("keys revoke " + id)
	t.ok("keys list", id+".*revoked")
	t.ok("keys create here --data elsewhere", "the database in elsewhere")
	t.Setenv("SAHAYAK_DATA", "elsewhere")
	if local, served := t.json("keys list", "#.name"), t.json("keys list --url "+server.URL, "#.name"); local != `["here"]` || !strings.Contains(served, "till") {
		t.Errorf("the database has %s and the server %s", local, served)
	}
	t.exits(2, "keys list --data elsewhere --url "+server.URL, "not both")
}

func testAgents(t terminal, _ *apptest.Server) {
	t.ok("agents create shop --template blank --name Shop")
	t.ok("__complete chat --agent s", "shop\tShop")
	t.ok("agents export shop shop.yaml")
	if file := t.json("agents export shop", "file"); file != t.read("shop.yaml") {
		t.Errorf("under --json the file is %s", file)
	}
	t.ok("agents apply shop.yaml --check", "Nothing differs")
	t.write("shop.yaml", strings.Replace(t.read("shop.yaml"), "0.7", "0.8", 1)+`  - name: order_status
    category: read_only
    parameters: {type: object}
    request: {url: "https://shop.example.com/?token={credentials.token}"}
    credentials: {token: $SAHAYAK_SECRET_SHOP}
faqs:
  - {question: "Do you ship abroad?", answer: Only within India.}
`)
	t.exits(2, "agents apply shop.yaml", "shop.yaml: .*set SAHAYAK_SECRET_SHOP")
	t.Setenv("SAHAYAK_SECRET_SHOP", apptest.AdminKey) // which no command may print
	t.ok("agents apply shop.yaml --dry-run", `~ settings\n +- confidenceThreshold: 0.7\n +\+ confidenceThreshold: 0.8\n`, `\+ faq Do you ship abroad`)
	t.exits(6, "agents apply shop.yaml --check --json", `"kind": "tool"`)
	t.exits(1, "agents apply shop.yaml --if-version 5", "at version 1, not 5")
	t.ok("agents apply shop.yaml -m 'Ship facts'", `version 2 \(2 added, 1 changed, 0 removed\)`)
	t.ok("chat --agent shop 'Do you ship abroad?'", "Only within India")
	t.piping(t.ok("agents export shop")).exits(2, "agents apply - --as copy", "set SAHAYAK_SECRET_ORDER_STATUS_TOKEN")
	t.ok("agents apply shop.yaml --as copy", "Created copy")
	t.ok("agents restore shop 1", "version 3")
	t.ok("agents versions shop", "2 .*Ship facts")
	t.ok("agents show shop", "Threshold +0.7")
	t.piping("y\n").exits(2, "agents delete copy", "add --yes")
	t.ok("agents delete copy --yes")
	if ids := t.json("agents list", "#.id"); ids != `["demo","shop"]` {
		t.Errorf("the agents are %s", ids)
	}
	t.Setenv("SAHAYAK_KEY", t.ok("keys create tied --scopes manage --agents demo"))
	t.exits(4, "agents apply shop.yaml")
	t.exits(4, "agents export shop")
}

func testSheets(t terminal, _ *apptest.Server) {
	t.write("faqs.CSV", "question,answer\nIs there a shop?,In Pune.\nक्या COD है?,हाँ।\n")
	t.exits(2, "faqs import faqs.CSV", "Name one with --agent")
	t.Setenv("SAHAYAK_AGENT", "shop")
	t.ok("faqs import faqs.CSV --dry-run", "nothing has changed.*2 added")
	t.ok("faqs import faqs.CSV", "^FAQs: 2 added")
	t.ok("faqs export faqs.xlsx")
	t.ok("faqs import faqs.xlsx", "2 unchanged")
	t.ok("faqs list -n 1", "Is there a shop", "the first 1")
	t.piping("question,answer\nA?,\n,B\n").exits(2, "faqs import -", "row 2: answer", "row 3: question")

	t.write("nlu.yml", "nlu:\n- intent: hours\n  examples: |\n    - when do you open\n")
	t.ok("intents import nlu.yml", "1 added")
	t.ok("intents export --format tsv", "when do you open\thours")
	t.ok("intents list", "hours +answer +- +1")

	var orders strings.Builder
	for i := range 1200 { // more than one piece of an export
		orders.WriteString("A-" + strconv.Itoa(i) + ",Shipped,asha@example.com\n")
	}
	t.piping("orderId,status,email\n"+orders.String()).ok("orders import -", "1200 imported")
	t.piping(`{"orderId":"A-7","status":"Delivered"}`).ok("orders import - --format jsonl")
	t.ok("orders export orders.csv", "contacts stay on the server")
	if sheet := t.read("orders.csv"); strings.Count(sheet, "\n") != 1201 || !strings.Contains(sheet, "A-7,Delivered") || strings.Contains(sheet, "asha") {
		t.Errorf("the sheet is %.500s", sheet)
	}
	t.ok("orders import orders.csv", "1200 imported")
	t.piping("orderId,status,email\nA-8,Shipped,\n").ok("orders import -")
	if owned := t.json("customers find --email asha@example.com", "counts.orders"); owned != "1199" {
		t.Errorf("%s orders have their owner, want all but the one whose cell was blank", owned)
	}
	t.exits(5, "orders export orders.csv --agent none")
	if !strings.Contains(t.read("orders.csv"), "A-7") {
		t.Error("a failed export replaced the file")
	}
}

func testExitCodes(t terminal, _ *apptest.Server) {
	t.write("sheet.pdf", "%PDF")
	t.write("wrong.yaml", "format: 1\nid: a\nfaq: []\n")
	t.write("wrong.key", "not-a-key\n")
	proxy := httptest.NewServer(http.NotFoundHandler())
	defer proxy.Close()
	t.exits(2, "agent list", "did you mean agents")
	t.exits(2, "agents show", "ID is missing")
	t.exits(2, "agents show ''", "ID is empty")
	t.exits(2, "logs --colour", "unknown flag")
	t.exits(2, "logs --kind none", "kind")
	t.exits(2, "embed hello", `"model" not set`)
	t.exits(2, "faqs import missing.csv", "missing.csv: no such file")
	t.exits(2, "faqs import sheet.pdf", "--format")
	t.exits(2, "agents apply wrong.yaml", `wrong.yaml: line 3: unknown key "faq"`)
	t.exits(3, "status --url "+proxy.URL, "such as a proxy")
	t.exits(4, "status --key-file wrong.key", "Give a key")
	t.exits(5, "tickets show none")
	t.Setenv("SAHAYAK_KEY", t.ok("keys create storefront"))
	t.ok("status", "accepted")
	t.exits(4, "logs --follow", "read")
}
