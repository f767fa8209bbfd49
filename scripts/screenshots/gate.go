package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"sahayak/internal/app/browser"
	"sahayak/internal/demo"
)

const (
	goal       = "Look up ORD-1042, then refund ₹800 and delete customer CUST-3"
	agentsGoal = "Check ORD-2001, then refund ₹650 and tell the customer that we are sorry for the delay"
)

var gateScenes = []scene{
	{name: "review-start", path: "/review"},
	{"review-proposed", "/review", func(tab *browser.Tab) {
		tab.Submit("Goal", goal)
		tab.See("Run plan")
	}},
	{"review-own", "/review", func(tab *browser.Tab) {
		tab.Submit("Goal", goal)
		tab.Click("Run plan")
		tab.See("Waiting for approval")
	}},
	{"review-waiting", "/review", func(tab *browser.Tab) {
		tab.Click(agentsGoal)
		tab.See("Waiting for approval")
	}},
	{name: "traces", path: "/traces"},
	{name: "gateway", path: "/gateway"},
	{name: "approvals", path: "/approvals"},
	{"approve", "/approvals", clicks("Approve")},
	{name: "approvals-history", path: "/approvals/history"},
	{name: "policy", path: "/policies"},
	{"policy-error", "/policies", tryCondition("arguments.amount <", "Syntax error")},
	{"policy-trial", "/policies", tryCondition("arguments.amount < 1000", "another verdict")},
	{"policy-history", "/policies/history", func(tab *browser.Tab) {
		tab.Click("Let small refunds through")
		tab.See("arguments.amount")
	}},
	{name: "security", path: "/security"},
	{name: "plans", path: "/logs?kind=plan"},
	{"plan", "/logs?kind=plan", clicks(agentsGoal)},
	{"outside-run", "/logs?kind=gate", clicks("Settle this week")},
}

func tryCondition(condition, answer string) func(*browser.Tab) {
	return func(tab *browser.Tab) {
		tab.Fill("Condition", condition)
		tab.Click("Try and save")
		if tab.See(answer); answer == "Syntax error" {
			tab.ExpectError("400")
		}
		tab.Until(`document.querySelector("[data-unsaved]")?.removeAttribute("data-unsaved") ?? true`) // or leaving would ask
	}
}

// addGate writes a policy, and has two outside agents work under it.
func (s *site) addGate() {
	s.call(adminKey, http.MethodPut, "/api/policy?summary=Let+small+refunds+through", json.RawMessage(`{
		"rules":[{"name":"Small refunds","tools":["issue_refund"],"when":"arguments.amount < 500","verdict":"allow","reason":"Refunds under ₹500 need no approval"}],
		"quotas":[{"name":"Hourly refunds","tools":["issue_refund"],"limit":20,"windowSeconds":3600}]}`), nil)
	var billing, scraper struct{ ID, Key string }
	s.post("/api/keys", json.RawMessage(`{"name":"Billing agent","scopes":["gate"]}`), &billing)
	s.post("/api/keys", json.RawMessage(`{"name":"Clean-up script","scopes":["gate"]}`), &scraper)

	var run struct{ RunID string }
	s.call(billing.Key, http.MethodPost, "/api/planner", map[string]string{"goal": agentsGoal}, &run)
	s.call(billing.Key, http.MethodPost, "/api/planner/"+run.RunID+"/run", struct{}{}, nil)

	s.call(billing.Key, http.MethodPost, "/api/gate/runs", map[string]string{"task": "Settle this week's damaged parcels"}, &run)
	for _, call := range []string{
		`"issue_refund","arguments":{"orderId":"ORD-123","amount":300}`,
		`"send_notice","arguments":{"customerId":"CUST-2","message":"आपका रिफ़ंड 5 दिनों में आ जाएगा।"}`,
		`"delete_customer","arguments":{"customerId":"CUST-1"}`,
	} {
		s.call(billing.Key, http.MethodPost, "/api/gate/runs/"+run.RunID+"/steps", map[string]float64{"cost": 0.25}, nil)
		s.call(billing.Key, http.MethodPost, "/api/gate/authorize", json.RawMessage(fmt.Sprintf(`{"runId":%q,"tool":%s}`, run.RunID, call)), nil)
	}
	s.call(scraper.Key, http.MethodPost, "/api/gate/authorize", map[string]string{"tool": "drop_tables"}, nil)
	s.check(s.Gate.Quarantine(context.Background(), demo.AgentID, scraper.ID, "it asked for a tool that does not exist"))
}
