package dashboard_test

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"sahayak/internal/app/apptest"
	"sahayak/internal/app/browser"
	"sahayak/internal/run"
	"sahayak/web/widget"
)

func TestTheWidgetIsSmall(t *testing.T) {
	const limit = 20_000
	paths := []string{"/widget.js", "/widget?agentId=demo", "/assets/shared/tokens.css", "/assets/shared/logo.svg"}
	files, err := fs.Glob(widget.Files, "chat/*s") // .js and .css
	if err != nil || len(files) == 0 {
		t.Fatal(files, err)
	}
	for _, name := range files {
		paths = append(paths, "/assets/widget/"+name)
	}
	imports := regexp.MustCompile(`(?m)^(?:import|export) [^;]*from "(.+)";$`)
	visitor, sent := apptest.Start(t).Public(t), 0
	for i := 0; i < len(paths); i++ { // it grows by what each module imports
		sent += len(visitor.With("Accept-Encoding", "gzip").Do(http.MethodGet, paths[i], nil).OK().Body)
		for _, found := range imports.FindAllStringSubmatch(visitor.Do(http.MethodGet, paths[i], nil).Body, -1) {
			if module := path.Join(path.Dir(paths[i]), found[1]); !slices.Contains(paths, module) {
				paths = append(paths, module)
			}
		}
	}
	if t.Logf("%d bytes are sent", sent); sent >= limit {
		t.Errorf("that is not under %d", limit)
	}
}

func TestTheChatIsFramedOnlyByAllowedSites(t *testing.T) {
	server := apptest.Start(t)
	admin, visitor := server.Admin(t), server.Public(t)
	admin.NewAgent(`{"id":"own","template":"blank","name":"<script>Own","public":true,"allowedOrigins":["https://shop.example/"]}`)
	for id, ancestors := range map[string]string{"demo": "'self'", "own": "'self' https://shop.example"} {
		page := visitor.Do(http.MethodGet, "/widget?agentId="+id, nil).OK()
		if policy := page.Header.Get("Content-Security-Policy"); !strings.HasSuffix(policy, "frame-ancestors "+ancestors) {
			t.Errorf("the policy of %s is %s", id, policy)
		}
		if strings.Contains(page.Body, "<script>Own") {
			t.Error("the agent's name is markup")
		}
	}
	admin.Do(http.MethodPut, "/api/agents/demo", `{"public":false}`).OK()
	for _, path := range []string{"/widget?agentId=demo", "/widget?agentId=none", "/demo"} {
		if status := visitor.Do(http.MethodGet, path, nil).Status; status != http.StatusNotFound {
			t.Errorf("%s: status %d", path, status)
		}
	}
}

// shopWithWidget opens a page of another site, which reaches the server through a
// proxy. While loseReplies is set, messages arrive and their replies do not.
func shopWithWidget(t *testing.T, server *apptest.Server, loseReplies *atomic.Bool) *browser.Tab {
	target, _ := url.Parse(server.URL)
	relay := httputil.NewSingleHostReverseProxy(target)
	relay.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	relay.ModifyResponse = func(r *http.Response) error {
		if r.Request.URL.Path == "/api/run" && loseReplies.Load() {
			return errors.New("lost")
		}
		return nil
	}
	proxy := httptest.NewServer(relay)
	t.Cleanup(proxy.Close)
	shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><link rel="icon" href="data:,"><script src="%s/widget.js" data-agent="demo" async></script>`, proxy.URL)
	}))
	t.Cleanup(shop.Close)
	server.Admin(t).Do(http.MethodPut, "/api/agents/demo", `{"allowedOrigins":["`+shop.URL+`"]}`).OK()
	tab := browser.Start(t).Open(shop.URL)
	tab.Click("Chat with us")
	return tab
}

func TestTheWidgetInABrowser(t *testing.T) {
	var loseReplies atomic.Bool
	server := apptest.Start(t)
	tab := shopWithWidget(t, server, &loseReplies)
	admin, chat := server.Admin(t), tab.Frame()
	say := func(message string) { chat.Submit("Your message", message) }
	runs := func() []run.Run { return apptest.Items[run.Run](admin.Do(http.MethodGet, "/api/logs", nil)) }

	// A message whose reply is lost is answered once, even across a reload.
	loseReplies.Store(true)
	say("What is your return policy?")
	chat.See("Reconnecting")
	tab.ExpectError("502")
	tab.Reload()
	loseReplies.Store(false)
	tab.Click("Chat with us")
	chat.See("within 30 days")
	chat.Click("Not helpful")
	chat.Until(`performance.getEntriesByType("resource").some((call) => call.name.includes("rating"))`)
	if logged := runs(); len(logged) != 1 || logged[0].Rating == nil || logged[0].Rating.Helpful {
		t.Fatalf("want one badly rated run, got %+v", logged)
	}

	// A choice is a button, and staff are heard after the stream has been cut.
	say("Do you sell bicycles?")
	chat.Click("Yes")
	chat.See("Waiting for our team")
	server.Restart()
	admin.Do(http.MethodPost, "/api/tickets/"+runs()[0].TicketID+"/reply", `{"text":"<b>See</b> https://shop.example/bikes."}`).OK()
	chat.See("<b>See</b>")
	chat.Until(`document.querySelector(".staff a").href === "https://shop.example/bikes"`)
	tab.Reload()
	tab.Click("Chat with us")
	chat.See("You are chatting with our team")
	chat.Until(`document.querySelectorAll(".message").length === 7`)

	// A customer's new token keeps their conversation, and another customer gets a new one.
	secret := apptest.Decode[struct{ Secret string }](admin.Do(http.MethodPost, "/api/agents/demo/identity-secret", nil)).Secret
	identify := func(customer string, lifetime time.Duration) {
		claims := jwt.RegisteredClaims{Subject: customer, ExpiresAt: jwt.NewNumericDate(time.Now().Add(lifetime))}
		token, err := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(secret))
		if err != nil {
			t.Fatal(err)
		}
		tab.Until(`Sahayak.identify("` + token + `") ?? true`)
	}
	identify("first", time.Hour)
	chat.Miss("bicycles")
	say("Where is my order ORD-1042?")
	chat.See("out for delivery")
	identify("first", 2*time.Hour)
	say("What are the shipping charges?")
	chat.See("₹499")
	if turn := runs()[0].Turn; turn != 2 {
		t.Errorf("the same customer's second message is turn %d", turn)
	}
	admin.Do(http.MethodPut, "/api/agents/demo", `{"confidenceThreshold":1}`).OK()
	say("parcel status")
	suggestion := chat.Read(`document.querySelector(".choices button:enabled")?.textContent`)
	chat.Miss("1. " + suggestion)
	chat.Click(suggestion)
	chat.Until(`document.querySelectorAll(".message.bot").length === 4`)
	if picked := runs()[0]; picked.Message != suggestion || picked.Source == run.FromClarification {
		t.Errorf("the suggestion %q led to %+v", suggestion, picked)
	}
	admin.Do(http.MethodPut, "/api/agents/demo", `{"confidenceThreshold":0.7}`).OK()

	// The outcome of a held request arrives by itself, also after a reload.
	admin.Do(http.MethodPut, "/api/policy?agentId=demo", `{"rules":[{"name":"check","tools":["create_ticket"],"when":"door == 'chat'","verdict":"approve"}]}`).OK()
	// Each has an order of their own, since an order takes one cancellation.
	for _, held := range []struct{ customer, order string }{{"stays", "ORD-1042"}, {"reloads", "ORD-1043"}} {
		identify(held.customer, time.Hour)
		chat.Miss("ORD-1042")
		say("Cancel my order " + held.order)
		chat.Click("Yes")
		chat.See("review")
		if held.customer == "reloads" {
			tab.Reload()
			tab.Click("Chat with us")
			identify(held.customer, time.Hour)
			chat.See("review")
		}
		admin.Do(http.MethodPost, "/api/gate/approvals/"+runs()[0].Tool.CallID.String()+"/approve", nil).OK()
		chat.See("Our team has approved")
	}

	identify("second", -time.Hour)
	chat.Miss("ORD-1043")
	say("Hello")
	chat.See("sign in to the store again")
	tab.ExpectError("401")
}
