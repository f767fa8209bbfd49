package api_test

import (
	"fmt"
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/gate"
	"sahayak/internal/order"
	"sahayak/internal/planner"
)

const (
	smallRefund  = `"issue_refund","arguments":{"orderId":"ORD-123","amount":300}`
	sampleLookup = `"order_lookup","arguments":{"orderId":"ORD-123"}`
	deletion     = `"delete_customer","arguments":{"customerId":"CUST-1"}`

	allowSmallRefunds = `{"name":"small refunds","tools":["issue_refund"],"when":"arguments.amount < 500","verdict":"allow"}`
)

// keyWith returns a client with a new key, and the key's id.
func keyWith(admin apptest.Client, scopes string) (apptest.Client, string) {
	key := apptest.Decode[struct{ ID, Key string }](admin.Do(post, "/api/keys", `{"name":"a key","purpose":"billing","scopes":[`+scopes+`]}`))
	return admin.WithKey(key.Key), key.ID
}

// authorize asks about a call of the demo's, given from the tool's name on.
func authorize(c apptest.Client, call string) gate.Authorization {
	return apptest.Decode[gate.Authorization](c.Do(post, "/api/gate/authorize", `{"agentId":"demo","tool":`+call+`}`))
}

func wantOutcome(t *testing.T, got gate.Authorization, outcome gate.Outcome, reason string) {
	t.Helper()
	want(t, got.Reason, got.Outcome, outcome)
	wantIn(t, got.Reason, reason)
}

func setPolicy(admin apptest.Client, policy string) {
	admin.Do(put, "/api/policy?agentId=demo", policy).OK()
}

func approval(id fmt.Stringer) string { return "/api/gate/approvals/" + id.String() }

func pending(c apptest.Client) []gate.Call {
	return apptest.Items[gate.Call](c.Do(get, "/api/gate/approvals?status=pending", nil))
}

func securityEvents(c apptest.Client, kind gate.EventType) []gate.Event {
	return walk[gate.Event](c, "/api/gate/events?limit=2&type="+string(kind))
}

func propose(c apptest.Client, goal string) planner.Progress {
	return apptest.Decode[planner.Progress](c.Do(post, "/api/planner", map[string]string{"agentId": "demo", "goal": goal}))
}

func runPlan(c apptest.Client, plan planner.Progress) planner.Progress {
	return apptest.Decode[planner.Progress](c.Do(post, "/api/planner/"+plan.ID.String()+"/run", nil))
}

// refunded returns how much of a sample order has been refunded.
func refunded(t *testing.T, server *apptest.Server, number order.Number) string {
	t.Helper()
	orders, err := server.Store.OrdersByCore(t.Context(), "demo", number.Core())
	if err != nil || len(orders) != 1 {
		t.Fatal(orders, err)
	}
	return orders[0].RefundAmount
}
