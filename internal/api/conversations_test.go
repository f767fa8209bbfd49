package api_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"sahayak/internal/app/apptest"
	"sahayak/internal/customer"
	"sahayak/internal/pipeline"
	"sahayak/internal/run"
)

const (
	askForOrder = "Where is my order ORD-5001?"
	ownersPhone = "098765 43210"
)

// shop makes the public agent "shop", with one order that needs proof.
func shop(admin apptest.Client) {
	admin.NewAgent(`{"id":"shop","name":"Shop","public":true}`)
	admin.Do(put, "/api/orders/ORD-5001?agentId=shop",
		`{"status":"Shipped","trackingNumber":"DX77","phone":"+919876543210","email":"asha@example.com","customerId":"c-7"}`).OK()
}

func TestVouchingAndSignedIdentity(t *testing.T) {
	server, admin := start(t)
	shop(admin)
	voucher := newKey(admin, `{"name":"storefront","scopes":["run","vouch"]}`)
	vouch := func(id string) string {
		return send(voucher, pipeline.Request{AgentID: "shop", Message: askForOrder, Customer: &customer.Contact{ID: id}}).Response
	}
	wantIn(t, vouch("c-7"), "DX77")
	wantNotIn(t, "another customer's reply", vouch("c-8"), "DX77")

	const rotate = "/api/agents/shop/identity-secret"
	wantProblem(t, newKey(admin, `{"name":"editor","scopes":["manage"]}`).Do(post, rotate, nil), 403, "vouch")
	old := apptest.Decode[struct{ Secret string }](admin.Do(post, rotate, nil)).Secret
	secret := apptest.Decode[struct{ Secret string }](admin.Do(post, rotate, nil)).Secret
	ask := func(method jwt.SigningMethod, key any, claims jwt.MapClaims) apptest.Response {
		signed, err := jwt.NewWithClaims(method, claims).SignedString(key)
		if err != nil {
			t.Fatal(err)
		}
		return server.Public(t).Do(post, "/api/run", pipeline.Request{AgentID: "shop", Message: askForOrder, Identity: signed})
	}
	hs256, soon := jwt.SigningMethodHS256, time.Now().Add(time.Hour).Unix()
	valid := jwt.MapClaims{"email": "Asha@example.com", "exp": soon}
	wantIn(t, ask(hs256, []byte(secret), valid).OK().Body, "DX77")
	wantProblem(t, ask(hs256, []byte(old), valid), 401, "signature")
	wantProblem(t, ask(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, valid), 401, "method")
	wantProblem(t, ask(hs256, []byte(secret), jwt.MapClaims{"sub": "c-7"}), 401, "exp")
	wantProblem(t, ask(hs256, []byte(secret), jwt.MapClaims{"sub": "c-7", "exp": 1}), 401, "expired")
	wantProblem(t, ask(hs256, []byte(secret), jwt.MapClaims{"exp": soon}), 401, "no sub")
	wantNotIn(t, "the database", databaseBytes(t, server), secret)
}

func TestPersonalDataIsNeverStoredInTheClear(t *testing.T) {
	server, admin := start(t)
	shop(admin)
	personal := []string{"4111 1111 1111 1111", "ABCPE1234F", "hunter2pass", "9876543210", "98765 43210", "asha@example.com"}
	var shown strings.Builder
	for _, mode := range []string{"strict", "permissive"} {
		client := admin.With("X-Safety-Mode", mode)
		for i, message := range []string{
			"Payment failed but money deducted from card 4111 1111 1111 1111", "my PAN is ABCPE1234F", "my password is hunter2pass",
			"Product arrived broken, call me on 9876543210", askForOrder, ownersPhone, "my email is asha@example.com",
		} {
			request := pipeline.Request{AgentID: "shop", SessionID: mode + " asha@example.com", Message: message}
			reply := send(client.With("Idempotency-Key", fmt.Sprint(mode, i)), request)
			reply.SessionID = ""
			fmt.Fprintf(&shown, "%+v %+v", reply, reply.Tool)
		}
	}
	reader := newKey(admin, `{"name":"reader","scopes":["read"]}`)
	detail := "/api/tickets/" + tickets(reader, "")[0].ID
	for _, path := range []string{"/api/logs", "/api/tickets", detail} {
		shown.WriteString(reader.Do(get, path, nil).OK().Body)
	}
	wantNotIn(t, "replies", shown.String(), personal...)
	wantNotIn(t, "the database", databaseBytes(t, server), personal...)
	wantIn(t, admin.Do(get, detail, nil).Body, `"email":"asha@example.com"`)
}

func TestLogFilters(t *testing.T) {
	server, admin := start(t)
	admin.NewAgent(`{"id":"other","name":"Other"}`)
	chat := server.Public(t).Chat("demo")
	first := chat.Say("Hello")
	chat.Say(askForPolicy)
	send(admin, pipeline.Request{AgentID: "demo", SessionID: "mine", Message: "'; DROP TABLE users; --"})
	send(admin, pipeline.Request{AgentID: "other", Message: askForPerson, Test: true})
	for query, count := range map[string]int{
		"": 4, "agentId=other": 1, "intent=greeting": 1, "action=answer": 2, "action=block": 1, "action=escalate&agentId=demo": 0,
		"status=blocked": 1, "status=passed": 3, "conversationId=" + first.ConversationID: 2, "sessionId=" + first.SessionID: 2,
		"sessionId=mine": 1, "sessionId=unknown": 0,
		"q=POLICY": 1, "q=%25": 0, "test=true": 1, "test=false": 3,
		"from=2020-01-01": 4, "to=2020-01-01": 0, "to=" + time.Now().UTC().Format(time.DateOnly): 4, "from=2999-01-01T00:00:00Z": 0,
	} {
		want(t, query, len(walk[run.Run](admin, "/api/logs?"+query)), count)
	}
	want(t, "message", apptest.Decode[run.Run](admin.Do(get, "/api/logs/"+first.RunID.String(), nil)).Message, "Hello")
	want(t, "a test run's tickets", len(tickets(admin, "")), 0)
}

func TestOneIdempotencyKeyMakesOneReply(t *testing.T) {
	server, admin := start(t)
	const key = "7b0e4c5e-6a0f-4a4e-9d55-0f3f6f1f2a11"
	request := pipeline.Request{Message: "Open a support ticket"}
	for i, client := range []apptest.Client{server.Public(t).With("Idempotency-Key", key), admin.With("Idempotency-Key", key)} {
		replies := atOnce(20, func(int) string { return client.Do(post, "/api/run", request).Body })
		server.Restart()
		replies = append(replies, client.Do(post, "/api/run", request).OK().Body)
		want(t, "different replies", len(slices.Compact(replies)), 1)
		want(t, "tickets", len(tickets(admin, "")), i+1)
		want(t, "runs", len(walk[run.Run](admin, "/api/logs?")), i+1)
		wantProblem(t, client.Do(post, "/api/run", `{"message":"Hello"}`), 409, "Idempotency-Key")
	}
}

func TestConcurrentMessagesTakeTurns(t *testing.T) {
	server, admin := start(t)
	keyless := server.Public(t)
	first := keyless.Chat("demo").Say("Hello")
	for _, r := range atOnce(20, func(i int) apptest.Response {
		return keyless.Do(post, "/api/run", pipeline.Request{SessionID: first.SessionID, Message: []string{askForPolicy, askForPerson}[i%2]})
	}) {
		r.OK()
	}
	runs := walk[run.Run](admin, "/api/logs?conversationId="+first.ConversationID)
	want(t, "runs", len(runs), 21)
	for i, r := range runs {
		want(t, "turn", r.Turn, len(runs)-i)
	}
	want(t, "tickets", len(tickets(admin, "")), 1)
}

func TestConcurrentRefundsOfOneOrderMakeOneTicket(t *testing.T) {
	server, admin := start(t)
	h := newHook(t, admin, 200, `,"events":["ticket.created"]`)
	var sessions []string
	for range 8 {
		asked := server.Public(t).Chat("demo").Say("I want a refund for order ORD-2001")
		want(t, "awaiting", asked.Awaiting, "confirmation")
		sessions = append(sessions, asked.SessionID)
	}
	replies := atOnce(len(sessions), func(i int) apptest.Response {
		return server.Public(t).Do(post, "/api/run", pipeline.Request{SessionID: sessions[i], Message: "yes"})
	})
	filed := tickets(admin, "")
	want(t, "tickets", len(filed), 1)
	for _, r := range replies {
		want(t, "announced ticket", apptest.Decode[pipeline.Response](r).TicketID, filed[0].ID)
	}
	want(t, "events of the turns that lost the race", h.types(), "ticket.created")
}
