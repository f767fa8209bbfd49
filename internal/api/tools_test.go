package api_test

import (
	"fmt"
	"strings"
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/gate"
	"sahayak/internal/order/connector/standin"
	"sahayak/internal/pipeline"
	"sahayak/internal/policy"
	"sahayak/internal/tool"
)

const (
	askForPoints = "how many loyalty points do I have"
	token        = "tok-5ecret-9f2c"
)

// loyalty makes the agent "club", whose one intent calls an HTTP tool.
func loyalty(admin apptest.Client, url string) {
	admin.NewAgent(`{"id":"club","name":"Club","template":"blank","public":true}`)
	admin.Do(post, "/api/tools?agentId=club", `{
		"name": "points", "category": "read_only", "retries": 1,
		"parameters": {"type": "object", "required": ["email"], "properties": {"email": {"type": "string", "maxLength": 30}}},
		"request": {"url": "`+url+`/points?email={email}", "headers": {"Authorization": "Bearer {credentials.token}"}},
		"credentials": {"token": "`+token+`"},
		"reply": {"english": "You have {member.points} points."}}`).OK()
	admin.Do(post, "/api/intents?agentId=club", `{
		"name": "points", "examples": ["`+askForPoints+`", "my loyalty points balance", "check my reward points"],
		"action": "tool_call", "tool": "points",
		"inputs": [{"name": "email", "kind": "email", "prompt": {"english": "What is your e-mail address?"}}]}`).OK()
}

func checkPoints(c apptest.Client, test bool) pipeline.Response {
	asked := send(c, pipeline.Request{AgentID: "club", Message: askForPoints, Test: test})
	return send(c, pipeline.Request{AgentID: "club", SessionID: asked.SessionID, Message: "asha+1@example.com", Test: test})
}

func TestOnlyAllowedCallsReachTheBackend(t *testing.T) {
	server, admin := start(t)
	club := newBackend(t, 200, `{"member":{"points":420}}`)
	loyalty(admin, club.URL)
	for _, c := range []struct {
		settings string
		test     bool
		verdict  policy.Verdict
		calls    int
	}{
		{`{"category":"read_only"}`, false, policy.Allow, 1},
		{`{"category":"read_only"}`, true, policy.Allow, 1},
		{`{"category":"internal_write"}`, false, policy.Allow, 1},
		{`{"category":"internal_write"}`, true, policy.Allow, 0},
		{`{"category":"external_side_effect"}`, false, policy.Approve, 0},
		{`{"category":"financial"}`, false, policy.Approve, 0},
		{`{"category":"destructive"}`, false, policy.Block, 0},
		{`{"category":"read_only","enabled":false}`, false, policy.Block, 0},
	} {
		admin.Do(put, "/api/tools/points", c.settings).OK()
		before := len(club.received())
		reply := checkPoints(admin, c.test)
		if calls := len(club.received()) - before; reply.Tool == nil || reply.Tool.Verdict != c.verdict || calls != c.calls {
			t.Fatalf("%+v: %d calls, %+v", c, calls, reply.Outcome)
		}
		want(t, c.settings+" tells the points", reply.Response == "You have 420 points.", c.calls == 1)
		want(t, c.settings+" hands over", reply.TicketID != "", c.verdict == policy.Block)
	}
	want(t, "URI", club.received()[0].URI, "/points?email=asha%2B1%40example.com")
	want(t, "credential", club.received()[0].Header.Get("Authorization"), "Bearer "+token)

	admin.Do(put, "/api/tools/points", `{"enabled":true}`).OK()
	a, err := server.Agents.Get("club")
	if err != nil {
		t.Fatal(err)
	}
	before := len(club.received())
	for reason, bad := range map[string]tool.Call{
		"not a registered tool":        {Tool: "Points", Arguments: tool.Arguments{"email": "a"}},
		"arguments.email: is required": {Tool: "points"},
		"of type string, not number":   {Tool: "points", Arguments: tool.Arguments{"email": 7.0}},
		`"maxLength"`:                  {Tool: "points", Arguments: tool.Arguments{"email": strings.Repeat("a", 31)}},
		`has "all"`:                    {Tool: tool.OrderLookup, Arguments: tool.Arguments{"orderId": "1", "all": true}},
	} {
		invocation := server.Gate.Preview(t.Context(), gate.Request{Call: bad, Agent: a})
		want(t, reason, invocation.Verdict, policy.Block)
		wantIn(t, invocation.Reason, reason)
	}
	want(t, "calls", len(club.received()), before)
}

func TestOnlyReadsAreRetried(t *testing.T) {
	server, admin := start(t)
	club := newBackend(t, 503, "")
	loyalty(admin, club.URL)
	reply := checkPoints(server.Public(t), false)
	want(t, "a read", fmt.Sprintln(reply.Tool.Result.Error, reply.Tool.Attempts, reply.Tool.Cause), "unavailable 2 \n")
	admin.Do(put, "/api/tools/points", `{"category":"internal_write"}`).OK()
	wantIn(t, checkPoints(admin, false).Tool.Cause, "503")
	want(t, "calls", len(club.received()), 3)
}

func TestCredentialsStayHiddenAndAtHome(t *testing.T) {
	server, admin := start(t)
	club, elsewhere := newBackend(t, 200, `{"member":{"points":"`+token+`"}}`), newBackend(t, 200, "")
	loyalty(admin, club.URL)
	moveTo := func(url string) apptest.Response {
		return admin.Do(put, "/api/tools/points", `{"request":{"url":"`+url+`","headers":{"X-Token":"{credentials.token}"}}}`)
	}
	wantProblem(t, moveTo(elsewhere.URL), 400, "credentials.token")
	wantProblem(t, moveTo(strings.Replace(club.URL, "http:", "https:", 1)), 400, "credentials.token")
	shown := moveTo(club.URL + "/v2").OK().Body
	server.Restart()
	shown += checkPoints(admin, false).Response
	want(t, "the kept credential", club.received()[0].Header.Get("X-Token"), token)

	for _, path := range []string{"/api/tools?agentId=club", "/api/agents/club/versions/2", "/api/agents/club/versions/4", "/api/logs"} {
		wantNotIn(t, path, admin.Do(get, path, nil).OK().Body, token, "asha+1@example.com")
	}
	wantNotIn(t, "replies or the database", shown+databaseBytes(t, server), token, "asha+1@example.com")
}

func TestOrderTestTellsFailuresApart(t *testing.T) {
	_, admin := start(t)
	shopify := standin.NewShopify(t, standin.ShopifyOrder{Name: "#1042", Email: "asha@example.com"})
	woo := standin.NewWooCommerce(t, false, standin.WooOrder{ID: 5001, Number: "1042", Email: "asha@example.com"})
	page, down := newBackend(t, 200, "<html>Welcome</html>"), newBackend(t, 503, "")
	shopifyKey := `{"accessToken":"` + standin.AccessToken + `"}`
	wooKey := `{"consumerKey":"` + standin.ConsumerKey + `","consumerSecret":"` + standin.ConsumerSecret + `"}`
	for _, c := range [][5]string{
		{"shopify", shopify.URL, shopifyKey, "1042", "found"},
		{"shopify", shopify.URL, shopifyKey, "7", "not_found"},
		{"shopify", shopify.URL, `{"accessToken":"mistyped"}`, "1042", "wrong_credentials"},
		{"shopify", down.URL, shopifyKey, "1042", "unavailable"},
		{"woocommerce", woo.URL, wooKey, "#1042", "found"},
		{"woocommerce", woo.URL, wooKey, "5001", "not_found"},
		{"woocommerce", woo.URL, `{"consumerKey":"ck_x","consumerSecret":"cs_x"}`, "1042", "wrong_credentials"},
		{"woocommerce", page.URL, wooKey, "1042", "wrong_address"},
	} {
		admin.Do(put, "/api/tools/order_lookup", fmt.Sprintf(`{"retries":0,"source":{"kind":%q,"baseUrl":%q},"credentials":%s}`, c[0], c[1], c[2])).OK()
		result := findOrder(admin, "demo", c[3])
		wantIn(t, result, `"outcome":"`+c[4]+`"`)
		wantNotIn(t, "the result", result, standin.AccessToken, standin.ConsumerSecret, "asha@example.com")
	}
	wantNotIn(t, "the tool", admin.Do(put, "/api/tools/order_lookup", `{"source":null}`).OK().Body, "credentials")
	wantIn(t, findOrder(admin, "demo", "ORD-123"), `"outcome":"found"`)
}
