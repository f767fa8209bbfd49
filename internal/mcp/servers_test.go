package mcp_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/app/apptest"
	"sahayak/internal/run"
)

// balance returns the address of a balancer that takes the servers in turn.
func balance(t *testing.T, servers ...*apptest.Server) string {
	var turn atomic.Int64
	balancer := httptest.NewServer(&httputil.ReverseProxy{
		Transport: &http.Transport{DisableKeepAlives: true},
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(&url.URL{Scheme: "http", Host: strings.TrimPrefix(servers[turn.Add(1)%2].URL, "http://")})
		},
	})
	t.Cleanup(balancer.Close)
	return balancer.URL
}

func TestTwoServersNeedNoStickySessions(t *testing.T) {
	first := apptest.Start(t, apptest.OnPostgres(t))
	second, b := first.Peer(), newBackend(t, true)
	g, s := gateway{first, first.Admin(t), t}, &issuer{url: b.HTTP.URL}
	address := balance(t, first, second)

	b.interceptWith(s.intercept)
	g.Do(post, "/api/upstreams", `{"name":"u","url":"`+s.url+`/mcp","oauth":{}}`).OK()
	page, err := url.Parse(apptest.Decode[struct{ AuthorizationURL string }](g.Do(post, "/api/upstreams/u/authorize", `{"baseUrl":"`+address+`"}`)).AuthorizationURL)
	check(t, err)
	callback := "/oauth/callback?" + url.Values{"code": {"granted"}, "state": {page.Query().Get("state")}, "iss": {s.url}}.Encode()
	second.Public(t).Do(get, callback, nil).OK()
	apptest.Want(t, "the callback again", first.Public(t).Do(get, callback, nil).Status, 400)
	g.categorize("u", "echo", "read_only")
	for deadline := time.Now().Add(30 * time.Second); second.Admin(t).Do(get, "/api/tools/u_echo", nil).Status != 200 && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}

	for i, revision := range []string{"2025-11-25", current} {
		k := g.newKey("")
		transport := g.transport(k).(*sdk.StreamableClientTransport)
		transport.Endpoint = address + "/mcp"
		c := connect(t, transport, revision, nil)
		for range 2 {
			apptest.Want(t, "a call", c.call("u_echo", `{}`), `{}`)
		}
		// A refresh token works once, so only one server may renew it.
		s.change(func() { s.revoked = true })
		var calls sync.WaitGroup
		for range 4 {
			calls.Go(func() { apptest.Want(t, "after a refresh", c.call("u_echo", `{}`), `{}`) })
		}
		calls.Wait()
		s.change(func() { apptest.Want(t, "tokens issued", s.issued, i+2) })

		runs := apptest.Items[run.Run](g.Do(get, "/api/logs?kind=mcp", nil))
		apptest.Want(t, "runs", len(runs), i+1)
		apptest.WantIn(t, string(runs[0].Detail), `"client":"test"`)
		if revision == current {
			continue
		}
		ping := func(server *apptest.Server, k key) int {
			return server.Public(t).WithKey(k.Key).With("Mcp-Session-Id", c.ID()).With("Accept", "application/json, text/event-stream").
				Do(post, "/mcp", `{"jsonrpc":"2.0","id":99,"method":"ping"}`).Status
		}
		other := g.newKey("")
		apptest.Want(t, "with another key", [2]int{ping(first, other), ping(second, other)}, [2]int{404, 404})
		apptest.Want(t, "while open", [2]int{ping(first, k), ping(second, k)}, [2]int{200, 200})
		check(t, c.Close())
		apptest.Want(t, "once closed", [2]int{ping(first, k), ping(second, k)}, [2]int{404, 404})
		apptest.WantIn(t, g.Do(get, "/api/traces/"+runs[0].ID.String(), nil).OK().Body, string(run.Completed))
	}
}
