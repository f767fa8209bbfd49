package mcp_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/app/apptest"
	"sahayak/internal/upstream"
)

func TestEqualNamesBothWorkAndADeadUpstreamLeavesTheOther(t *testing.T) {
	g, first, second := start(t), newBackend(t, false), newBackend(t, true)
	g.add("a", first, "read_only")
	g.add("b", second, "read_only")
	c := g.connect(g.newKey(""), legacy)
	apptest.Want(t, "a", c.call("a_echo", `{}`), `{}`)
	apptest.Want(t, "b", c.call("b_echo", `{}`), `{}`)
	apptest.Want(t, "calls", fmt.Sprint(first.calls.Load(), second.calls.Load()), "1 1")

	first.stop()
	g.Restart()
	c = g.connect(g.newKey(""), legacy)
	apptest.WantIn(t, c.toolNames(), "b_echo")
	apptest.WantIn(t, c.call("a_echo", `{}`), "error: ", "upstream a")
	apptest.Want(t, "b", c.call("b_echo", `{}`), `{}`)

	g.Do(http.MethodDelete, "/api/upstreams/a", nil).OK()
	apptest.WantNotIn(t, "the tools", c.toolNames(), "a_echo")
}

func TestUpstreamSessionsAreNotSharedAndAreReopened(t *testing.T) {
	g, b := start(t), newBackend(t, false)
	addTool(b.Server, "session", func(r *sdk.CallToolRequest) string { return strings.Join(strings.Split(r.Session.ID(), ""), "x") })
	g.add("u", b, "internal_write")
	g.categorize("u", "session", "read_only")
	asha, ravi := g.connect(g.newKey(""), current), g.connect(g.newKey(""), current)
	hers := asha.call("u_session", `{}`)
	apptest.Want(t, "her next call", asha.call("u_session", `{}`), hers)
	apptest.WantNotIn(t, "the result", ravi.call("u_session", `{}`), hers, "error")

	// Servers say in different ways that they have forgotten a session.
	for _, refuse := range []func(http.ResponseWriter){
		func(w http.ResponseWriter) { http.Error(w, "session not found", http.StatusNotFound) },
		func(w http.ResponseWriter) {
			http.Error(w, `{"jsonrpc":"2.0","id":1,"error":{"code":-32000,"message":"No valid session"}}`, http.StatusBadRequest)
		},
	} {
		forgotten := strings.ReplaceAll(hers, "x", "")
		b.interceptWith(func(w http.ResponseWriter, r *http.Request) bool {
			if r.Header.Get("Mcp-Session-Id") != forgotten {
				return false
			}
			refuse(w)
			return true
		})
		reopened := asha.call("u_session", `{}`)
		apptest.WantNotIn(t, "the result", reopened, hers, "error")
		hers = reopened
	}
}

func TestAWriteThatIsNotAnsweredIsNotSentAgain(t *testing.T) {
	g, b := start(t), newBackend(t, true)
	g.add("u", b, "internal_write")
	b.interceptWith(func(_ http.ResponseWriter, r *http.Request) bool {
		if r.Header.Get("Mcp-Method") == "tools/call" {
			b.calls.Add(1)
			panic(http.ErrAbortHandler)
		}
		return false
	})
	apptest.WantIn(t, g.connect(g.newKey(""), current).call("u_echo", `{}`), "outcome is unknown")
	apptest.Want(t, "calls", b.calls.Load(), 1)
}

func TestHeadersAreSealedAndStayWithTheirAddress(t *testing.T) {
	g, b := start(t), newBackend(t, true)
	const token = "hub-credential-abcdefghij"
	addTool(b.Server, "whoami", func(r *sdk.CallToolRequest) string { return r.Extra.Header.Get("X-Hub") })
	shown := g.Do(post, "/api/upstreams", `{"name":"hub","url":"`+b.HTTP.URL+`","headers":{"X-Hub":"`+token+`"}}`).OK().Body
	shown += g.Do(patch, "/api/upstreams/hub", `{"unprefixed":true}`).OK().Body
	g.Restart()
	g.categorize("hub", "whoami", "read_only")
	apptest.Want(t, "an echoed credential", g.connect(g.newKey(""), current).call("whoami", `{}`), "(hidden)")
	apptest.WantIn(t, b.seenHeaders(), token)
	apptest.WantNotIn(t, "replies or the database", shown+g.databaseBytes(), token)
	apptest.WantIn(t, g.Do(patch, "/api/upstreams/hub", `{"url":"`+newBackend(t, true).HTTP.URL+`"}`).Body, "headers.X-Hub")
}

func TestUpstreamsPassTheAddressGuard(t *testing.T) {
	g, b := start(t), newBackend(t, true)
	g.Config.AllowHosts = nil
	g.Restart()
	g.Do(post, "/api/upstreams", map[string]string{"name": "u", "url": b.HTTP.URL}).OK()
	apptest.WantIn(t, g.Do(get, "/api/upstreams/u/tools", nil).Body, "SAHAYAK_ALLOW_HOSTS")
	apptest.Want(t, "requests", b.seenHeaders(), "[]")
}

func TestCommandsComeOnlyFromTheFileAndGetNoSecrets(t *testing.T) {
	t.Setenv("SAHAYAK_ADMIN_KEY", apptest.AdminKey)
	t.Setenv("OPENROUTER_API_KEY", "of the server")
	g := start(t, fmt.Sprintf(`"env":{"command":%q,"agentId":"demo","env":{%q:"upstream"}}`, os.Args[0], role))
	g.categorize("env", "names", "read_only")
	names := g.connect(g.newKey(""), current).call("env_names", `{}`)
	apptest.WantIn(t, names, "PATH", role)
	apptest.WantNotIn(t, "the command's environment", names, "SAHAYAK_ADMIN_KEY", "OPENROUTER_API_KEY")

	apptest.Want(t, "adding one", g.Do(post, "/api/upstreams", `{"name":"new","command":"true"}`).Status, 400)
	apptest.Want(t, "changing one", g.Do(patch, "/api/upstreams/env", `{"url":"https://mcp.example"}`).Status, 409)
	apptest.Want(t, "deleting one", g.Do(http.MethodDelete, "/api/upstreams/env", nil).Status, 409)
}

// issuer is an OAuth server in front of a backend. Each refresh token works once.
type issuer struct {
	url string

	mu         sync.Mutex
	grantTypes []string
	issued     int
	revoked    bool
}

func (s *issuer) intercept(w http.ResponseWriter, r *http.Request) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	switch r.URL.Path {
	case "/.well-known/oauth-protected-resource/mcp":
		fmt.Fprintf(w, `{"resource":"%s/mcp","authorization_servers":[%[1]q]}`, s.url)
	case "/.well-known/oauth-authorization-server":
		fmt.Fprintf(w, `{"issuer":%q,"authorization_endpoint":"%[1]s/authorize","token_endpoint":"%[1]s/token",
			"registration_endpoint":"%[1]s/register","code_challenge_methods_supported":["S256"]}`, s.url)
	case "/register":
		var asked struct {
			GrantTypes []string `json:"grant_types"`
		}
		_ = json.NewDecoder(r.Body).Decode(&asked)
		s.grantTypes = asked.GrantTypes
		w.WriteHeader(http.StatusCreated)
		fmt.Fprint(w, `{"client_id":"gateway","client_secret":"registered-secret"}`)
	case "/token":
		if r.FormValue("code") != "granted" && r.FormValue("refresh_token") != fmt.Sprint("refresh-token-", s.issued) {
			w.WriteHeader(http.StatusBadRequest)
			fmt.Fprint(w, `{"error":"invalid_grant"}`)
			break
		}
		s.issued, s.revoked = s.issued+1, false
		fmt.Fprintf(w, `{"token_type":"Bearer","access_token":"access-token-%d","refresh_token":"refresh-token-%[1]d","expires_in":3600}`, s.issued)
	default:
		if !s.revoked && r.Header.Get("Authorization") == fmt.Sprint("Bearer access-token-", s.issued) {
			return false
		}
		w.WriteHeader(http.StatusUnauthorized)
	}
	return true
}

func (s *issuer) change(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

func TestOAuthTokensAreSealedRefreshedAndSurviveARestart(t *testing.T) {
	g, b := start(t), newBackend(t, true)
	s := &issuer{url: b.HTTP.URL}
	b.interceptWith(s.intercept)
	g.Do(post, "/api/upstreams", `{"name":"u","url":"`+s.url+`/mcp","oauth":{}}`).OK()
	apptest.WantIn(t, g.Do(get, "/api/upstreams/u/tools", nil).Body, "OAuth sign-in")

	signIn := func(issuer string) (callback string) {
		page, err := url.Parse(apptest.Decode[struct{ AuthorizationURL string }](g.Do(post, "/api/upstreams/u/authorize", `{"baseUrl":"`+g.URL+`"}`)).AuthorizationURL)
		check(t, err)
		apptest.Want(t, "the way back", page.Query().Get("redirect_uri"), g.URL+"/oauth/callback")
		return "/oauth/callback?" + url.Values{"code": {"granted"}, "state": {page.Query().Get("state")}, "iss": {issuer}}.Encode()
	}
	apptest.WantIn(t, g.Public(t).Do(get, signIn("https://another.example"), nil).Body, "issuer")
	callback := signIn(s.url)
	g.Public(t).Do(get, callback, nil).OK()
	apptest.Want(t, "the callback again", g.Public(t).Do(get, callback, nil).Status, 400)
	s.change(func() { apptest.WantIn(t, fmt.Sprint(s.grantTypes), "refresh_token") })

	g.categorize("u", "echo", "read_only")
	c := g.connect(g.newKey(""), current)
	for range 2 {
		s.change(func() { s.revoked = true })
		apptest.Want(t, "after a refresh", c.call("u_echo", `{}`), `{}`)
		g.Restart()
		apptest.Want(t, "after a restart", c.call("u_echo", `{}`), `{}`)
	}
	s.change(func() { apptest.Want(t, "tokens issued", s.issued, 3) })
	apptest.WantNotIn(t, "the database", g.databaseBytes(), "access-token-", "refresh-token-", "registered-secret")

	s.change(func() { s.issued = 100 })
	apptest.WantIn(t, c.call("u_echo", `{}`), "OAuth sign-in")
	apptest.Want(t, "authorized", apptest.Decode[upstream.Status](g.Do(get, "/api/upstreams/u", nil)).Authorized, false)
}
