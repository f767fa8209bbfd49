package api_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"sahayak/internal/app"
	"sahayak/internal/app/apptest"
	"sahayak/internal/pipeline"
	"sahayak/internal/webhook"
)

// hook is an endpoint, and the receiver behind it.
type hook struct {
	*backend
	t            *testing.T
	admin        apptest.Client
	path, secret string
}

func newHook(t *testing.T, admin apptest.Client, status int, moreFields string) hook {
	t.Helper()
	receiver := newBackend(t, status, "")
	made := apptest.Decode[struct{ ID, Secret string }](admin.Do(post, "/api/webhooks", `{"url":"`+receiver.URL+`"`+moreFields+`}`))
	return hook{receiver, t, admin, "/api/webhooks/" + made.ID, made.Secret}
}

func (h hook) deliveries() []webhook.Delivery {
	return walk[webhook.Delivery](h.admin, h.path+"/deliveries?limit=3")
}

func (h hook) types() string {
	var types []string
	for _, d := range slices.Backward(h.deliveries()) {
		types = append(types, string(d.Type))
	}
	return strings.Join(types, " ")
}

// awaitAttempts returns the latest delivery once it has been tried n times.
func (h hook) awaitAttempts(n int) (latest webhook.Delivery) {
	h.t.Helper()
	eventually(h.t, "an attempt", func() bool {
		latest = h.deliveries()[0]
		return latest.Attempts >= n
	})
	return latest
}

func signedWith(secret string, c call) bool {
	verifier, err := standardwebhooks.NewWebhook(secret)
	return err == nil && verifier.VerifyIgnoringTimestamp(c.Body, c.Header) == nil
}

func TestWebhooksFollowATicketsLife(t *testing.T) {
	server, admin := start(t)
	all := newHook(t, admin, 204, "")
	some := newHook(t, admin, 200, `,"events":["ticket.resolved"],"agents":["demo"]`)
	other := newHook(t, admin, 200, `,"agents":["other"]`)

	send(admin, pipeline.Request{Message: askForPerson, Test: true})
	chat := server.Public(t).Chat("demo")
	chat.Say(askForPolicy)
	at := "/api/tickets/" + chat.Say(askForPerson).TicketID
	chat.Say("asha@example.com")
	admin.Do(post, at+"/claim", nil).OK()
	admin.Do(post, at+"/reply", `{"text":"Please call 9876543210"}`).OK()
	admin.Do(post, at+"/resolve", nil).OK()
	wantProblem(t, admin.Do(post, at+"/claim", nil), 409, "resolved")

	want(t, "all events", all.types(),
		"ticket.created handoff.requested ticket.updated handoff.message ticket.updated handoff.replied ticket.resolved")
	want(t, "chosen events", some.types(), "ticket.resolved")
	want(t, "another agent's events", other.types(), "")
	eventually(t, "seven deliveries", func() bool { return len(all.received()) == 7 })
	verifier, err := standardwebhooks.NewWebhook(all.secret)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range all.received() {
		want(t, "verification", verifier.Verify(c.Body, c.Header), nil)
		want(t, "signed with another's secret", signedWith(some.secret, c), false)
		wantNotIn(t, "an event", string(c.Body), "asha@example.com", "9876543210", chat.SessionID)
		if !strings.Contains(string(c.Body), "handoff.message") {
			wantIn(t, string(c.Body), `"agentId":"demo"`, `"summary":"`+askForPerson)
		}
	}
}

func TestWebhookIsRetriedAfterARestart(t *testing.T) {
	server, admin := start(t)
	h := newHook(t, admin, 500, `,"events":["ticket.created"]`)
	admin.Chat("demo").Say(askForPerson)
	failed := h.awaitAttempts(1)
	want(t, "status", failed.Status, webhook.Pending)
	wantIn(t, failed.LastError, "500")

	server.Restart()
	h.answerWith(200, "")
	want(t, "status", h.awaitAttempts(2).Status, webhook.Delivered)
	for _, c := range h.received() {
		want(t, "id", c.Header.Get("Webhook-Id"), failed.ID.String())
		want(t, "signed", signedWith(h.secret, c), true)
	}
	admin.Chat("demo").Say(askForPerson)
	want(t, "events", h.types(), "ticket.created ticket.created")
}

func TestWebhookCutShortByAStopIsSentAgain(t *testing.T) {
	server, admin := start(t)
	h := newHook(t, admin, 200, "")
	h.handleWith(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	admin.Do(post, h.path+"/test", nil).OK()
	eventually(t, "a call", func() bool { return len(h.received()) == 1 })
	h.answerWith(200, "")
	server.Restart()
	want(t, "status", h.awaitAttempts(1).Status, webhook.Delivered)
}

func TestWebhookRetryAfterGoneAndReplay(t *testing.T) {
	_, admin := start(t)
	h := newHook(t, admin, 200, "")
	h.handleWith(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "7200")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	want(t, "status", admin.Do(post, h.path+"/test", nil).Status, 202)
	d := h.awaitAttempts(1)
	want(t, "wait", time.Until(*d.NextAttemptAt).Round(time.Hour), 2*time.Hour)

	replay := h.path + "/deliveries/" + d.ID.String() + "/replay"
	h.answerWith(410, "")
	admin.Do(post, replay, nil).OK()
	want(t, "status", h.awaitAttempts(1).Status, webhook.Failed)
	want(t, "failures", len(apptest.Items[webhook.Delivery](admin.Do(get, h.path+"/deliveries?status=failed", nil))), 1)
	want(t, "successes", len(apptest.Items[webhook.Delivery](admin.Do(get, h.path+"/deliveries?status=delivered", nil))), 0)
	wantProblem(t, admin.Do(post, replay, nil), 409, "disabled")
	admin.Chat("demo").Say(askForPerson)
	want(t, "events while disabled", h.types(), "webhook.test")

	h.answerWith(200, "")
	admin.Do(put, h.path, `{"enabled":true}`).OK()
	admin.Do(post, replay, nil).OK()
	want(t, "status", h.awaitAttempts(1).Status, webhook.Delivered)
	want(t, "calls", len(h.received()), 3)
}

func TestWebhookSecretsOverlapAndStayHidden(t *testing.T) {
	server, admin := start(t)
	h := newHook(t, admin, 200, "")
	next := apptest.Decode[struct{ Secret string }](admin.Do(post, h.path+"/secret", nil)).Secret
	for i, oldSigns := range []bool{true, false} {
		admin.Do(post, h.path+"/test", nil).OK()
		h.awaitAttempts(1)
		want(t, "the new secret signs", signedWith(next, h.received()[i]), true)
		want(t, "the old secret signs", signedWith(h.secret, h.received()[i]), oldSigns)
		server.SetTime(time.Now().Add(25 * time.Hour))
	}
	shown := admin.Do(get, "/api/webhooks", nil).OK().Body + admin.Do(put, h.path, json.RawMessage(admin.Do(get, h.path, nil).Body)).OK().Body
	wantNotIn(t, "replies or the database", shown+databaseBytes(t, server), h.secret[6:], next[6:])

	admin.Do(remove, h.path, nil).OK()
	wantProblem(t, admin.Do(get, h.path+"/deliveries", nil), 404, "webhook")
	admin.Chat("demo").Say(askForPerson)
}

func TestWebhookRefusals(t *testing.T) {
	t.Parallel()
	admin := apptest.Start(t, func(c *app.Config) { c.AllowHosts = nil }).Admin(t)
	h := newHook(t, admin, 200, "")
	for body, cause := range map[string]string{
		`{}`:                        "url",
		`{"url":"ftp://127.0.0.1"}`: "url",
		`{"url":"` + h.URL + `","events":["ticket.made"]}`: "ticket.made",
	} {
		wantProblem(t, admin.Do(post, "/api/webhooks", body), 400, cause)
	}
	wantProblem(t, admin.Do(post, h.path+"/deliveries/none/replay", nil), 404, "delivery")
	admin.Do(post, h.path+"/test", nil).OK()
	wantIn(t, h.awaitAttempts(1).LastError, "SAHAYAK_ALLOW_HOSTS")
	want(t, "calls to a private address", len(h.received()), 0)
}
