package api_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"sahayak/internal/agent"
	"sahayak/internal/api"
	"sahayak/internal/app/apptest"
	"sahayak/internal/tool"
)

func TestFalseAndZeroSurviveUpdatesAndRestarts(t *testing.T) {
	server, admin := start(t)
	admin.Do(put, "/api/agents/demo", `{"public":false,"confidenceThreshold":0,"safetyMode":"strict"}`).OK()
	admin.Do(put, "/api/tools/order_lookup", `{"enabled":false,"retries":0}`).OK()
	admin.Do("PATCH", "/api/agents/demo", `{"name":"Renamed","safetyMode":null}`).OK()
	admin.Do("PATCH", "/api/tools/order_lookup", `{"timeoutMs":50}`).OK()
	for range 2 {
		a := apptest.Decode[api.AgentView](admin.Do(get, "/api/agent-config", nil))
		want(t, "settings", fmt.Sprintln(a.Name, a.Public, a.ConfidenceThreshold, a.SafetyMode, a.Version), "Renamed false 0 balanced 5\n")
		lookup := apptest.Decode[tool.Definition](admin.Do(get, "/api/tools/order_lookup", nil))
		want(t, "tool", fmt.Sprint(lookup.Enabled, lookup.Retries, lookup.TimeoutMs), "false 0 50")
		server.Restart()
	}
}

func TestSendingBackWhatWasReadMakesNoVersion(t *testing.T) {
	_, admin := start(t)
	faq := apptest.Items[agent.FAQ](admin.Do(get, "/api/knowledge", nil))[0]
	for _, path := range []string{
		"/api/agents/demo", "/api/agent-config", "/api/knowledge/" + faq.ID, "/api/intents/address_change", "/api/tools/create_ticket",
	} {
		admin.Do(put, path, json.RawMessage(admin.Do(get, path, nil).OK().Body)).OK()
		want(t, "version after "+path, version(admin, "demo"), 1)
	}
}

func version(admin apptest.Client, id string) int {
	return apptest.Decode[api.AgentView](admin.Do(get, "/api/agents/"+id, nil)).Version
}

func TestAgentConfigUpserts(t *testing.T) {
	_, admin := start(t)
	admin.Do(put, "/api/agent-config", `{"agentId":"new","template":"blank","confidenceThreshold":0.5}`).OK()
	a := apptest.Decode[api.AgentView](admin.Do(put, "/api/agent-config", `{"agentId":"new","public":true}`))
	want(t, "settings", fmt.Sprintln(a.ID, a.ConfidenceThreshold, a.Public), "new 0.5 true\n")
	want(t, "a blank agent's intents", admin.Do(get, "/api/intents?agentId=new", nil).Body, `{"items":[],"nextCursor":null}`+"\n")
	wantProblem(t, admin.Do(get, "/api/tools/order_lookup", nil), 400, "agentId")
}

func TestListsPageWithoutGapsOrRepeats(t *testing.T) {
	_, admin := start(t)
	for i := range 3 {
		admin.NewAgent(`{"name":"Other","template":"blank"}`)
		admin.Do(put, "/api/agents/demo", fmt.Sprintf(`{"name":"Name %d"}`, i)).OK()
		newKey(admin, `{"name":"key"}`)
		admin.Chat("demo").Say(askForPerson)
		admin.Chat("demo").Say("Product arrived broken")
	}
	for _, path := range []string{
		"/api/agents?", "/api/agents/demo/versions?", "/api/keys?", "/api/knowledge?agentId=demo", "/api/knowledge?agentId=demo&q=RETURN",
		"/api/intents?agentId=demo", "/api/tools?agentId=demo", "/api/logs?", "/api/tickets?", "/api/tickets?queue=true",
	} {
		whole, paged := walk[json.RawMessage](admin, path+"&limit=1000"), walk[json.RawMessage](admin, path+"&limit=1")
		if len(whole) < 2 || !slices.EqualFunc(whole, paged, slices.Equal) {
			t.Errorf("%s has %d items, and %d in pages", path, len(whole), len(paged))
		}
	}
	want(t, "first in the queue", tickets(admin, "queue=true")[0].Reason, "complaint")
}

func TestEditsServeAtOnceAndCanBeRestored(t *testing.T) {
	server, admin := start(t)
	const question = "Do you sell gift hampers for Onam?"
	answer := func() string { return admin.Chat("demo").Say(question).Response }
	made := admin.Do(post, "/api/knowledge", agent.FAQ{Question: question, Answer: "Hampers cost 900 rupees."})
	want(t, "status", made.Status, 201)
	path := "/api/knowledge/" + apptest.Decode[agent.FAQ](made).ID
	wantIn(t, answer(), "900")
	admin.Do(put, path, `{"answer":"Hampers cost 950 rupees."}`).OK()
	wantIn(t, answer(), "950")
	server.Restart()
	wantIn(t, answer(), "950")

	changes := apptest.Decode[struct{ Changes []json.RawMessage }](admin.Do(get, "/api/agents/demo/versions/3", nil)).Changes
	want(t, "changes", len(changes), 1)
	wantIn(t, string(changes[0]), `"kind":"faq"`, "900", "950")
	admin.Do(remove, path, nil).OK()
	wantProblem(t, admin.Do(get, path, nil), 404, "FAQ")
	wantNotIn(t, "the answer", answer(), "Hampers")
	wantIn(t, admin.Do(get, "/api/agents/demo/versions/4?against=1", nil).Body, `"changes":[]`)

	admin.Do(post, "/api/agents/demo/versions/2/restore", nil).OK()
	server.Restart()
	wantIn(t, answer(), "900")
	latest := apptest.Items[agent.Revision](admin.Do(get, "/api/agents/demo/versions", nil))[0]
	want(t, "the latest version", fmt.Sprintln(latest.Version, latest.Author, latest.Summary), "5 the admin key Restored version 2\n")
}

func TestIntentsAreTaughtAndForgotten(t *testing.T) {
	_, admin := start(t)
	id := admin.NewAgent(`{"name":"Gym","template":"blank"}`)
	admin.Do(post, "/api/intents?agentId="+id, `{"name":"class/times","reply":{"english":"At six."},
		"examples":["when is the yoga class","yoga class timings","what time does yoga start"]}`).OK()
	want(t, "reply", admin.Chat(id).Say("when is the yoga class").Response, "At six.")
	admin.Do(put, "/api/intents/class%2Ftimes", `{"reply":{"english":"At seven."}}`).OK()
	want(t, "reply", admin.Chat(id).Say("when is the yoga class").Response, "At seven.")
	wantProblem(t, admin.Do(put, "/api/intents/class%2Ftimes", `{"name":"other"}`), 400, "name")
	admin.Do(remove, "/api/intents/class%2Ftimes", nil).OK()
	want(t, "intent", admin.Chat(id).Say("when is the yoga class").Classification.Intent, "out_of_scope")
}

func TestConcurrentEditsAllLand(t *testing.T) {
	_, admin := start(t)
	id := admin.NewAgent(`{"name":"Busy","template":"blank"}`)
	for _, r := range atOnce(10, func(i int) apptest.Response {
		return admin.Do(post, "/api/knowledge?agentId="+id, agent.FAQ{Question: fmt.Sprint("Question ", i), Answer: "Yes."})
	}) {
		r.OK()
	}
	want(t, "FAQs", len(walk[agent.FAQ](admin, "/api/knowledge?agentId="+id)), 10)
}

func TestADeletedDemoNeverReturns(t *testing.T) {
	server, admin := start(t)
	admin.Chat("demo").Say(askForPerson)
	admin.Do(remove, "/api/agents/demo", nil).OK()
	server.Restart()
	want(t, "agents", len(walk[api.AgentView](admin, "/api/agents?")), 0)
	wantProblem(t, admin.Do(post, "/api/run", `{"agentId":"demo","message":"Hello"}`), 404, "demo")
	want(t, "its tickets", len(tickets(admin, "agentId=demo")), 1)
}
