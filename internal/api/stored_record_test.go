package api_test

import (
	"database/sql"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sahayak/internal/auth"
	"sahayak/internal/llm/standin"
	"sahayak/internal/run"
)

var recordAs = flag.String("record", "", "add an installation to testdata/stored under this `name`")

// TestRecordAnInstallation is run once for each release that changes what is stored.
func TestRecordAnInstallation(t *testing.T) {
	if *recordAs == "" {
		t.Skip("it runs only with -record NAME")
	}
	s := openDoors(t)
	s.plant(asha)
	s.useTheRest()
	w := witness{Key: secretOfNewKey(s.admin, `{"name":"a reader","scopes":["read"]}`), Replies: map[string]json.RawMessage{}}
	refund := s.Public(t).Chat("demo")
	want(t, "the question", refund.Say("I want a refund for ORD-123").Awaiting, "confirmation")
	w.HalfFinished = refund.SessionID
	w.Pending = authorize(s.bot, `"issue_refund","arguments":{"orderId":"ORD-1042","amount":900}`).ApprovalID

	s.Restart() // which completes the MCP run
	for _, path := range s.pathsToWitness() {
		w.Replies[path] = json.RawMessage(s.admin.Do(get, path, nil).OK().Body)
	}
	w.Time = time.Now()
	s.Stop()
	dropModels(t, s.Config.DatabasePath())
	dir := filepath.Join(storedFolder, *recordAs)
	content, err := json.MarshalIndent(w, "", " ")
	want(t, "error", err, nil)
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	want(t, "error", s.Config.Installation().Take(t.Context(), filepath.Join(dir, backupFile), true), nil)
	want(t, "error", os.WriteFile(filepath.Join(dir, witnessFile), append(content, '\n'), 0o644), nil)
}

// dropModels saves 11 MB. They are trained again from the agents' examples.
func dropModels(t *testing.T, path string) {
	db, err := sql.Open("sqlite3", path)
	want(t, "error", err, nil)
	defer db.Close()
	_, err = db.Exec("DELETE FROM models")
	want(t, "error", err, nil)
}

// useTheRest fills the tables that a shopper does not.
func (s doors) useTheRest() {
	newUser(s.t, s.Server, auth.RoleAdmin)
	provider := standin.Start(s.t, standin.Says("Namaste"))
	for _, request := range [][3]string{
		{post, "/api/knowledge?agentId=club", `{"question":"When do points expire?","answer":"After two years."}`},
		{put, "/api/policy?agentId=demo", `{"quotas":[{"name":"Refunds","tools":["issue_refund"],"limit":20,"windowSeconds":3600}]}`},
		{put, "/api/gate/quarantines/key_gone?agentId=demo"},
		{post, "/api/providers", `{"name":"local","baseUrl":"` + provider.URL + `","apiKey":"a-credential","models":[{"id":"small"}]}`},
		{post, "/api/prompts", `{"name":"greet","messages":[{"role":"user","content":"Greet {{name}}"}]}`},
		{post, "/v1/chat/completions", `{"model":"small","messages":[{"role":"user","content":"Hello"}]}`},
		{post, "/api/context", `{"agentId":"demo","task":"What is the return policy?"}`},
		{post, "/api/events?agentId=demo", `{"runId":"job-17","id":"1","type":"model.called","payload":{"model":"small"}}`},
		{post, "/api/run", `{"agentId":"demo","message":"Do you sell bicycles?"}`},
	} {
		s.admin.Do(request[0], request[1], request[2]).OK()
	}
}

func (s doors) pathsToWitness() []string {
	today := time.Now().UTC().Format(time.DateOnly)
	paths := strings.Fields(`/api/agents /api/agents/club /api/agents/club/versions /api/knowledge?agentId=club /api/intents?agentId=club
		/api/tools?agentId=club /api/policy?agentId=demo /api/logs?limit=200 /api/tickets /api/improve?agentId=demo
		/api/gate/calls /api/gate/events /api/gate/quarantines /api/traces /api/receipts/key
		/api/users /api/audit /api/prompts/greet /api/webhooks
		/api/usage?from=` + today + `&to=` + today + ` /api/overview?from=` + today + `&to=` + today)
	for _, open := range tickets(s.admin, "") {
		paths = append(paths, "/api/tickets/"+open.ID)
	}
	for _, traced := range walk[run.Run](s.admin, "/api/traces?limit=50") {
		paths = append(paths, "/api/traces/"+traced.ID.String())
	}
	return paths
}
