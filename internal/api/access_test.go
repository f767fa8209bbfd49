package api_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"sahayak/internal/app"
	"sahayak/internal/app/apptest"
	"sahayak/internal/auth"
	"sahayak/internal/pipeline"
	"sahayak/internal/run"
)

func TestRunRefusalsNameTheirCause(t *testing.T) {
	server, admin := start(t)
	admin.NewAgent(`{"id":"private","name":"Private","template":"blank"}`)
	keyless, runner := server.Public(t), newKey(admin, `{"name":"runner"}`)
	hello := func(more string) string { return `{"agentId":"demo","message":"Hello"` + more + `}` }
	for name, c := range map[string]struct {
		client apptest.Client
		body   string
		status int
		cause  string
	}{
		"no body":            {keyless, ``, 400, "JSON"},
		"broken JSON":        {keyless, `{"message":`, 400, "JSON"},
		"trailing text":      {keyless, hello("") + "x", 400, "JSON"},
		"a list":             {keyless, `[]`, 400, "object"},
		"no message":         {keyless, `{"agentId":"demo"}`, 400, "message"},
		"blank message":      {keyless, `{"agentId":"demo","message":" \u200b\n"}`, 400, "message"},
		"numeric message":    {keyless, `{"agentId":"demo","message":7}`, 400, "message"},
		"long message":       {keyless, `{"agentId":"demo","message":"` + strings.Repeat("क", 4001) + `"}`, 400, "4000"},
		"huge body":          {keyless, `{"message":"` + strings.Repeat("a", 70_000) + `"}`, 413, "4000"},
		"long session":       {keyless, hello(`,"sessionId":"` + strings.Repeat("s", 201) + `"`), 400, "sessionId"},
		"no agent of two":    {keyless, `{"message":"Hello"}`, 400, "agentId"},
		"unknown agent":      {keyless, `{"agentId":"nobody","message":"Hello"}`, 404, "nobody"},
		"private agent":      {keyless, `{"agentId":"private","message":"Hello"}`, 401, "key"},
		"threshold over 1":   {admin, hello(`,"confidenceThreshold":1.5`), 400, "confidenceThreshold"},
		"threshold as text":  {admin, hello(`,"confidenceThreshold":"high"`), 400, "confidenceThreshold"},
		"unknown mode":       {admin.With("X-Safety-Mode", "off"), hello(""), 400, "X-Safety-Mode"},
		"looser mode":        {keyless.With("X-Safety-Mode", "permissive"), hello(""), 403, "X-Safety-Mode"},
		"lower threshold":    {keyless, hello(`,"confidenceThreshold":0`), 403, "confidenceThreshold"},
		"keyless test":       {keyless, hello(`,"test":true`), 403, "test"},
		"keyless vouching":   {keyless, hello(`,"customer":{"id":"7"}`), 403, "customer"},
		"unscoped vouching":  {runner, hello(`,"customer":{"id":"7"}`), 403, "vouch"},
		"two identities":     {admin, hello(`,"customer":{"id":"7"},"identity":"x"`), 400, "identity"},
		"no identity secret": {keyless, hello(`,"identity":"x"`), 401, "identity"},
		"wrong key":          {keyless.WithKey("shk_wrong"), hello(""), 401, "key"},
		"empty key":          {keyless.WithKey(""), hello(""), 401, "key"},
		"not a bearer":       {keyless.With("Authorization", "Basic eDp5"), hello(""), 401, "Bearer"},
		"key cannot run":     {newKey(admin, `{"name":"reader","scopes":["read"]}`), hello(""), 403, `"run"`},
		"key tied elsewhere": {newKey(admin, `{"name":"tied","agents":["private"]}`), hello(""), 403, "tied"},
		"foreign site":       {keyless.With("Origin", "https://other.example"), hello(""), 403, "allowedOrigins"},
		"guessable repeat":   {keyless.With("Idempotency-Key", "1"), hello(""), 400, "UUID"},
	} {
		t.Run(name, func(t *testing.T) { wantProblem(t, c.client.Do(post, "/api/run", c.body), c.status, c.cause) })
	}
	want(t, "runs logged", len(apptest.Items[run.Run](admin.Do(get, "/api/logs", nil))), 0)

	keyless.With("X-Safety-Mode", "strict").Do(post, "/api/run", hello(`,"confidenceThreshold":0.9`)).OK()
	runner.With("X-Safety-Mode", "permissive").Do(post, "/api/run", hello(`,"confidenceThreshold":0`)).OK()
	runner.Chat("private").Say("Hello")
	keyless.Chat("demo").Say(strings.Repeat("क", 4000))
}

func TestEveryErrorHasOneShape(t *testing.T) {
	_, admin := start(t)
	for _, c := range []struct {
		method, path, body string
		status             int
		cause              string
	}{
		{get, "/api/nothing", "", 404, "path"},
		{get, "/api/run", "", 405, "GET"},
		{get, "/api/agents/nobody", "", 404, "nobody"},
		{get, "/api/agents?limit=1001", "", 400, "limit"},
		{get, "/api/logs?action=dance", "", 400, "action"},
		{get, "/api/logs?from=yesterday", "", 400, "from"},
		{get, "/api/logs?cursor=x", "", 400, "cursor"},
		{get, "/api/logs?sessionId=a&conversationId=b", "", 400, "together"},
		{get, "/api/logs/x", "", 404, "run"},
		{get, "/api/tickets?cursor=x", "", 400, "cursor"},
		{get, "/api/tickets/TKT-9", "", 404, "TKT-9"},
		{get, "/api/agents/demo/versions/9", "", 404, "version"},
		{get, "/api/chat/history", "", 400, "X-Session-ID"},
		{post, "/api/agents", "", 400, "body"},
		{post, "/api/agents", `{"name":`, 400, "body"},
		{post, "/api/agents", `null`, 400, "body"},
		{post, "/api/agents", `{}`, 400, "name"},
		{post, "/api/agents", `{"name":"A","id":"a/b"}`, 400, "id"},
		{post, "/api/agents", `{"name":"A","id":"demo"}`, 409, "exists"},
		{post, "/api/agents", `{"name":"A","template":"shop"}`, 400, "template"},
		{put, "/api/agents/demo", `{"colour":"red"}`, 400, "colour"},
		{put, "/api/agents/demo", `{"Public":false}`, 400, "Public"},
		{put, "/api/agents/demo", `{"confidenceThreshold":2}`, 400, "confidenceThreshold"},
		{put, "/api/agents/demo", `{"allowedOrigins":["shop.example"]}`, 400, "allowedOrigins"},
		{put, "/api/agents/demo", `{"hours":{"timeZone":"IST"}}`, 400, "timeZone"},
		{put, "/api/agent-config", `{"name":"A"}`, 400, "agentId"},
		{post, "/api/knowledge", `{"question":"Why?"}`, 400, "answer"},
		{post, "/api/knowledge", `{"question":"what is your return policy","answer":"A"}`, 409, "question"},
		{post, "/api/intents", `{"name":"Greeting"}`, 409, "letter case"},
		{post, "/api/intents", `{"name":"a","action":"tool_call","tool":"none"}`, 400, "tool"},
		{post, "/api/tools", `{"name":"a","category":"read_only","parameters":{"type":"object"}}`, 400, "request"},
		{post, "/api/tools", `{"name":"a","parameters":{"type":"object"}}`, 400, "category"},
		{post, "/api/tools", `{"name":"a","category":"read_only","parameters":[]}`, 400, "parameters"},
		{remove, "/api/tools/order_lookup", "", 400, "order_lookup"},
		{put, "/api/orders/1", `{}`, 400, "status"},
		{post, "/api/keys", `{"name":"A","scopes":["root"]}`, 400, "scopes"},
		{post, "/api/keys", `{"name":"A","scopes":["admin"],"agents":["demo"]}`, 400, "agents"},
		{post, "/api/guard/grounding", `{"reply":"` + strings.Repeat("a", 300_000) + `"}`, 413, "body"},
	} {
		t.Run(c.method+c.path, func(t *testing.T) { wantProblem(t, admin.Do(c.method, c.path, c.body), c.status, c.cause) })
	}
	wantProblem(t, admin.With("Content-Type", "text/xml").Do(post, "/api/agents", `<a/>`), 415, "text/xml")
}

func TestEveryOperationDemandsItsScope(t *testing.T) {
	server, admin := start(t)
	keys := map[auth.Scope]apptest.Client{}
	for _, scope := range auth.Scopes {
		keys[scope] = newKey(admin, `{"name":"key","scopes":["`+string(scope)+`"]}`)
	}
	spec := apptest.Decode[struct {
		Paths map[string]map[string]struct {
			OperationID string
			Security    []map[string][]auth.Scope
		}
	}](server.Public(t).Do(get, "/api/openapi.json", nil))

	var forKeyless, forRunners []string
	parameter := regexp.MustCompile(`\{\w+\}`)
	for path, operations := range spec.Paths {
		for method, op := range operations {
			if len(op.Security[0]) == 0 {
				forKeyless = append(forKeyless, op.OperationID)
				continue
			}
			if _, forUsersAlone := op.Security[0]["session"]; forUsersAlone {
				wantProblem(t, admin.Do(strings.ToUpper(method), path, "{}"), 403, "not a key")
				continue
			}
			method, path, needed := strings.ToUpper(method), parameter.ReplaceAllString(path, "1"), op.Security[0]["key"][0]
			if needed == auth.Run {
				forRunners = append(forRunners, op.OperationID)
			}
			wantProblem(t, server.Public(t).Do(method, path, "{}"), 401, string(needed))
			for scope, client := range keys {
				if !(auth.Principal{Scopes: []auth.Scope{scope}}).Has(needed) {
					wantProblem(t, client.Do(method, path, "{}"), 403, string(needed))
				}
			}
			if needed == auth.Read && method != get {
				t.Errorf("%s %s changes something with the read scope", method, path)
			}
		}
	}
	slices.Sort(forKeyless)
	slices.Sort(forRunners)
	want(t, "open to all", strings.Join(forKeyless, " "), "followChat getHistory getSession rateReply run setUp signIn")
	want(t, "open to a run-only key", strings.Join(forRunners, " "), "checkGrounding scoreSuite")
}

func TestATiedKeySeesOnlyItsAgents(t *testing.T) {
	_, admin := start(t)
	admin.NewAgent(`{"id":"own","name":"Own","template":"blank"}`)
	theirs := admin.Chat("demo").Say(askForPerson)
	tied := newKey(admin, `{"name":"tied","scopes":["run","vouch","manage","support"],"agents":["own"]}`)
	for _, c := range [][3]string{
		{get, "/api/agents/demo"}, {put, "/api/agents/demo", "{}"}, {remove, "/api/agents/demo"},
		{post, "/api/agents", `{"name":"New"}`}, {put, "/api/agent-config", `{"agentId":"new"}`},
		{post, "/api/agents", `{"id":"own","copyOf":"demo"}`}, {post, "/api/agents/demo/identity-secret"},
		{get, "/api/agents/demo/versions"}, {get, "/api/agents/demo/versions/1"}, {post, "/api/agents/demo/versions/1/restore"},
		{get, "/api/knowledge?agentId=demo"}, {post, "/api/knowledge", `{"agentId":"demo","question":"Q","answer":"A"}`},
		{get, "/api/knowledge/export?agentId=demo"}, {post, "/api/knowledge/import?agentId=demo"},
		{get, "/api/examples/export?agentId=demo"}, {post, "/api/intents/import?agentId=demo"}, {get, "/api/tools/order_lookup?agentId=demo"},
		{post, "/api/orders/import?agentId=demo"}, {put, "/api/orders/1?agentId=demo", "{}"}, {remove, "/api/orders/1?agentId=demo"},
		{post, "/api/orders/test?agentId=demo", `{"orderId":"1"}`}, {get, "/api/logs?agentId=demo"}, {get, "/api/tickets?agentId=demo"},
		{get, "/api/logs/export?agentId=demo"}, {get, "/api/tickets/count?agentId=demo"}, {get, "/api/overview?agentId=demo"},
		{get, "/api/improve?agentId=demo"}, {post, "/api/improve/dismiss", `{"agentId":"demo","messages":["a"]}`},
		{post, "/api/improve/preview", bicycleLesson}, {post, "/api/improve/teach", bicycleLesson},
	} {
		t.Run(c[0]+c[1], func(t *testing.T) { wantProblem(t, tied.Do(c[0], c[1], c[2]), 403, "tied") })
	}
	for _, path := range []string{"/api/logs/" + theirs.RunID.String(), "/api/tickets/" + theirs.TicketID, "/api/intents/greeting", "/api/conversations/" + theirs.ConversationID} {
		wantProblem(t, tied.Do(get, path, nil), 404, "does not exist")
	}
	wantProblem(t, tied.Do(post, "/api/tickets/"+theirs.TicketID+"/resolve", nil), 404, "does not exist")
	for _, path := range []string{"/api/agents", "/api/logs", "/api/logs/export", "/api/tickets", "/api/logs?conversationId=" + theirs.ConversationID} {
		wantNotIn(t, path, tied.Do(get, path, nil).OK().Body, "demo")
	}
}

func TestARevokedKeyStopsAtOnce(t *testing.T) {
	server, admin := start(t)
	made := apptest.Decode[struct{ ID, Key string }](admin.Do(post, "/api/keys", `{"name":"till"}`))
	admin.WithKey(made.Key).Chat("demo").Say("Hello")
	admin.Do(remove, "/api/keys/"+made.ID, nil).OK()
	wantProblem(t, admin.WithKey(made.Key).Do(post, "/api/run", `{"message":"Hello"}`), 401, "revoked")
	listed := admin.Do(get, "/api/keys", nil).OK().Body
	wantIn(t, listed, "revokedAt")
	wantNotIn(t, "the list or the database", listed+databaseBytes(t, server), made.Key, apptest.AdminKey)
}

func TestRateLimits(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, func(c *app.Config) { c.PublicRatePerMinute = 6 })
	admin, keyless := server.Admin(t), server.Public(t)
	for _, client := range []apptest.Client{keyless, newKey(admin, `{"name":"slow","ratePerMinute":6}`)} {
		client.Chat("demo").Say("Hello")
		client.Chat("demo").Say("Hello")
		// No proxy is trusted, so the header changes nothing.
		refused := client.With("X-Forwarded-For", "203.0.113.9").Do(post, "/api/run", `{"message":"Hello"}`)
		wantProblem(t, refused, 429, "6 a minute")
		want(t, "Retry-After", refused.Header.Get("Retry-After"), "10")
		admin.Chat("demo").Say("Hello")
		server.SetTime(server.Now().Add(10 * time.Second))
		client.Chat("demo").Say("Hello")
	}
}

func TestCORSIsPerAgent(t *testing.T) {
	server, admin := start(t)
	const site = "https://shop.example"
	admin.NewAgent(`{"id":"shop","name":"Shop","template":"blank","public":true,"allowedOrigins":["` + site + `"]}`)
	browser := server.Public(t).With("Origin", site)
	for _, r := range []apptest.Response{
		browser.Do("OPTIONS", "/api/run", nil), browser.Do("OPTIONS", "/api/chat/history", nil),
		browser.Do(post, "/api/run", `{"agentId":"shop","message":"Hello"}`),
	} {
		want(t, "allowed origin", r.OK().Header.Get("Access-Control-Allow-Origin"), site)
	}
	wantProblem(t, browser.Do(post, "/api/run", `{"agentId":"demo","message":"Hello"}`), 403, "allowedOrigins")
	wantProblem(t, browser.With("Origin", site+".example").Do("OPTIONS", "/api/run", nil), 403, "allowedOrigins")
	want(t, "management's origin", admin.With("Origin", site).Do(get, "/api/agents", nil).Header.Get("Access-Control-Allow-Origin"), "")
	browser.With("Origin", server.URL).Chat("demo").Say("Hello")
}

func TestChosenSessionIDs(t *testing.T) {
	server, admin := start(t)
	shop(admin)
	keyless, one, other := server.Public(t), newKey(admin, `{"name":"one"}`), newKey(admin, `{"name":"other"}`)
	say := func(c apptest.Client, session, message string) pipeline.Response {
		return send(c, pipeline.Request{AgentID: "shop", SessionID: session, Message: message})
	}

	issued := say(keyless, "default", askForOrder).SessionID
	wantIn(t, say(keyless, issued, ownersPhone).Response, "DX77")
	stranger := say(keyless, "default", askForOrder)
	want(t, "the second browser is asked for", stranger.Awaiting, "verification")
	want(t, "it shares a session", stranger.SessionID == issued || stranger.SessionID == "default", false)
	want(t, "a key with the browser's id is asked for", say(one, issued, askForOrder).Awaiting, "verification")
	wantProblem(t, keyless.With("X-Session-ID", "default").Do(get, "/api/chat/history?agentId=shop", nil), 404, "X-Session-ID")

	say(one, "cart-7", askForOrder)
	wantIn(t, say(one, "cart-7", ownersPhone).Response, "DX77")
	for _, client := range []apptest.Client{other, keyless} {
		want(t, "another caller is asked for", say(client, "cart-7", askForOrder).Awaiting, "verification")
	}

	send(keyless.With("Idempotency-Key", "a"), pipeline.Request{AgentID: "shop", SessionID: issued, Message: "Thanks"})
	logs := admin.Do(get, "/api/logs", nil).OK().Body
	wantIn(t, logs, `"sessionLabel":"default"`)
	wantNotIn(t, "the log or the database", logs+databaseBytes(t, server), issued[len(issued)-26:])
}
