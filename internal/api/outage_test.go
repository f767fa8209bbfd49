package api_test

import (
	"strings"
	"testing"

	"sahayak/internal/app"
	"sahayak/internal/app/apptest"
	"sahayak/internal/pipeline"
	"sahayak/internal/run"
	"sahayak/internal/store/pgtest"
)

func TestServersStartTogetherAndOutliveARestartOfPostgreSQL(t *testing.T) {
	t.Parallel()
	cluster := pgtest.Private(t)
	servers := atOnce(2, func(int) *apptest.Server {
		return apptest.Start(t, func(c *app.Config) { c.Database, c.MasterKey = cluster.URL, apptest.MasterKey })
	})
	p := pair{t, [2]*apptest.Server(servers)}
	for i := range 2 {
		want(t, "agents", len(servers[i].Agents.All()), 1)
		want(t, "versions of the demo", len(apptest.Items[any](p.admin(i).Do(get, "/api/agents/demo/versions", nil))), 1)
	}
	chat := p.public(0).Chat("demo")
	handed := chat.Say(askForPerson)
	key := newKey(p.admin(0), `{"name":"unseen"}`)
	scraper, _ := keyWith(p.admin(0), `"metrics"`)
	revoked, revokedID := keyWith(p.admin(0), `"metrics"`)
	scraper.Do(get, "/metrics", nil).OK()
	revoked.Do(get, "/metrics", nil).OK()
	p.admin(0).Do(remove, "/api/keys/"+revokedID, nil).OK() // by its end, both keys need the database again
	wantProblem(t, revoked.Do(get, "/metrics", nil), 401, "revoked")

	want(t, "crash", cluster.Crash(), nil)
	for _, r := range []apptest.Response{
		p.public(0).Do(post, "/api/run", pipeline.Request{Message: askForPolicy}),
		p.public(1).Do(post, "/api/run", pipeline.Request{Message: askForPolicy, SessionID: chat.SessionID}),
		p.public(1).Do(post, "/api/run", pipeline.Request{Message: "Where is my order ORD-123?"}),
		key.Do(post, "/api/run", pipeline.Request{Message: askForPolicy}),
		key.Do(get, "/metrics", nil),
		revoked.Do(get, "/metrics", nil),
		p.admin(0).Do(get, "/api/logs", nil),
		p.admin(1).Do(post, "/api/tickets/"+handed.TicketID+"/reply", `{"text":"Lost"}`),
		p.admin(1).Do(post, "/api/knowledge", `{"question":"Are you up?","answer":"No."}`),
	} {
		wantProblem(t, r, 503, "try again")
	}
	wantIn(t, scraper.Do(get, "/metrics", nil).OK().Body, `route="POST /api/run",status="503"`)
	wantProblem(t, p.public(0).Do(get, "/metrics", nil), 401, "metrics")

	want(t, "start", cluster.Start(), nil)
	for i := range 2 {
		eventually(t, "recovery", func() bool {
			return p.public(i).Do(post, "/api/run", pipeline.Request{Message: askForPolicy}).Status == 200
		})
	}
	want(t, "runs", len(walk[run.Run](p.admin(0), "/api/logs?")), 3)
	next := follow(t, servers[0], chat.SessionID, "")
	p.admin(1).Do(post, "/api/tickets/"+handed.TicketID+"/reply", `{"text":"Back"}`).OK()
	_, event := next()
	wantIn(t, event, "Back")
	p.admin(1).Do(post, "/api/knowledge", `{"question":"Are you up?","answer":"Up again."}`).OK()
	eventually(t, "the edit", func() bool {
		return strings.Contains(p.admin(0).Do(get, "/api/knowledge?limit=200", nil).Body, "Up again")
	})
}
