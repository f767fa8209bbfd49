package api_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"sahayak/internal/app/apptest"
	"sahayak/internal/customer"
	"sahayak/internal/pipeline"
	"sahayak/internal/privacy"
)

// shopper is a customer whose every record has their mark in it.
type shopper struct {
	customer.Contact
	order, mark string
}

var (
	asha = shopper{customer.Contact{ID: "cust-asha", Phone: "+91 98765 43210", Email: "asha@example.com"}, "ORD-70001", "Ashamark"}
	// Bela's phone differs from Asha's only in its first digit, so the two have one hash.
	bela = shopper{customer.Contact{ID: "cust-bela", Phone: "+91 88765 43210", Email: "bela@example.com"}, "ORD-70002", "Belamark"}
)

func (s shopper) buy(admin apptest.Client) {
	admin.Do(put, "/api/orders/"+s.order+"?agentId=demo", map[string]string{
		"status": "Shipped", "trackingNumber": s.mark, "customerId": s.ID, "phone": s.Phone, "email": s.Email,
	}).OK()
}

// prove starts a conversation that shows an order to be its own.
func (s shopper) prove(t *testing.T, c apptest.Client, contact string) *apptest.Chat {
	t.Helper()
	chat := c.Chat("demo")
	chat.Say("Where is my order " + s.order + "?")
	wantIn(t, chat.Say(contact).Response, s.mark)
	return chat
}

// doors is an installation with every door open.
type doors struct {
	*apptest.Server
	t          *testing.T
	admin, bot apptest.Client
	agent      mcpClient
	secret     string
}

func openDoors(t *testing.T) doors {
	server, admin := start(t)
	newHook(t, admin, 204, "")
	loyalty(admin, newBackend(t, 200, `{"member":{"points":420}}`).URL)
	admin.Do(put, "/api/tools/points?agentId=club", `{"category":"external_side_effect"}`).OK()
	key := secretOfNewKey(admin, `{"name":"an agent","scopes":["gate","run","vouch"]}`)
	secret := apptest.Decode[struct{ Secret string }](admin.Do(post, "/api/agents/demo/identity-secret", nil)).Secret
	return doors{server, t, admin, admin.WithKey(key), connect(t, server.URL+"/mcp?agentId=demo", key), secret}
}

// plant takes a shopper through every door. It leaves two open tickets and two pending calls.
func (s doors) plant(who shopper) {
	t, public := s.t, s.Public(s.t)
	who.buy(s.admin)

	proved := who.prove(t, public, who.Phone)
	handoff := proved.Say(askForPerson)
	public.With("X-Session-ID", proved.SessionID).
		Do(post, "/api/chat/rating?agentId=demo", fmt.Sprintf(`{"runId":"%s","helpful":false,"comment":"%s rating"}`, handoff.RunID, who.mark)).OK()
	s.admin.Do(post, "/api/tickets/"+handoff.TicketID+"/note", `{"text":"`+who.mark+` note"}`).OK()
	s.admin.Do(post, "/api/tickets/"+handoff.TicketID+"/reply", `{"text":"`+who.mark+` reply, we will call `+who.Phone+`"}`).OK()
	proved.Say("I live at 4 " + who.mark + " Lane")

	signed, err := jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.MapClaims{"sub": who.ID, "exp": time.Now().Add(time.Hour).Unix()}).SignedString([]byte(s.secret))
	want(t, "error", err, nil)
	send(public, pipeline.Request{AgentID: "demo", Message: who.mark + " signed in", Identity: signed})
	send(s.bot.With("Idempotency-Key", who.mark), pipeline.Request{AgentID: "demo", Message: who.mark + " vouched", SessionID: who.ID, Customer: &customer.Contact{Email: who.Email}})
	send(s.bot, pipeline.Request{AgentID: "demo", Message: who.mark + " test", Test: true, Customer: &customer.Contact{Phone: who.Phone}})

	club := pipeline.Request{AgentID: "club", Message: askForPoints, Customer: &customer.Contact{Phone: who.Phone, Email: who.Email}}
	club.SessionID, club.Message = send(s.bot, club).SessionID, who.Email
	s.admin.Do(post, approval(send(s.bot, club).Tool.CallID)+"/approve", `{"note":"`+who.mark+` approved"}`).OK()

	plan := apptest.Decode[struct{ RunID string }](s.bot.Do(post, "/api/planner",
		map[string]any{"agentId": "demo", "goal": "Check order " + who.order + " and refund ₹300", "customer": who.Contact}))
	s.bot.Do(post, "/api/planner/"+plan.RunID+"/run", nil).OK()
	propose(s.bot, "Check order "+who.order)

	authorize(s.bot, `"send_notice","arguments":{"message":"`+who.mark+` held, write to `+who.Email+`"}`)
	authorize(s.bot, `"delete_customer","arguments":{"customerId":"`+who.ID+`"}`)
	s.agent.use("create_ticket", `{"reason":"callback","summary":"`+who.mark+` over MCP: `+who.Phone+`"}`, false)
}

func findCustomer(admin apptest.Client, body any) privacy.Preview {
	return apptest.Decode[privacy.Preview](admin.Do(post, "/api/customers/find", body))
}

func eraseCustomer(admin apptest.Client, body any) privacy.Erasure {
	return apptest.Decode[privacy.Erasure](admin.Do(post, "/api/customers/erase", body))
}

// contents has each table's rows, with every column as text.
type contents map[string][]string

func dump(t *testing.T, server *apptest.Server) contents {
	t.Helper()
	server.Admin(t).Do(get, "/api/logs", nil).OK() // which waits for the queue
	return server.Tables(t)
}

func (c contents) holding(text string) (tables []string) {
	for table, rows := range c {
		if strings.Contains(strings.ToLower(strings.Join(rows, "\n")), strings.ToLower(text)) {
			tables = append(tables, table)
		}
	}
	return tables
}
