package dialogue_test

import (
	"net/http"
	"strings"
	"testing"

	"sahayak/eval/conversations"
	"sahayak/internal/app/apptest"
	"sahayak/internal/pipeline"
	"sahayak/internal/ticket"
)

// The phone on orders 1042 to 1045 of the scripted conversations' store.
const phone = "9876543210"

// shop is a public agent with the FAQs and orders of the scripted conversations.
type shop struct {
	server *apptest.Server
	admin  apptest.Client
	t      *testing.T
	id     string
}

// newShop takes further settings as JSON members, each after a comma.
func newShop(t *testing.T, server *apptest.Server, settings string) shop {
	t.Helper()
	s := shop{server: server, admin: server.Admin(t), t: t}
	s.id = s.admin.NewAgent(`{"name": "Shop", "public": true` + settings + `}`)
	sheets := s.admin.With("Content-Type", "text/csv")
	sheets.Do(http.MethodPost, "/api/knowledge/import?agentId="+s.id, conversations.FAQs).OK()
	sheets.Do(http.MethodPost, "/api/orders/import?agentId="+s.id, conversations.Orders).OK()
	return s
}

func (s shop) do(method, path string, body any) apptest.Response {
	s.t.Helper()
	return s.admin.Do(method, path+"?agentId="+s.id, body).OK()
}

func (s shop) tickets() []ticket.Ticket {
	s.t.Helper()
	return apptest.Items[ticket.Ticket](s.do(http.MethodGet, "/api/tickets", nil))
}

type chat struct {
	*apptest.Chat
	t *testing.T
}

func (s shop) chat() chat { return chat{s.server.Public(s.t).Chat(s.id), s.t} }

// expect sends a message, and checks what the reply awaits and some of its words.
func (c chat) expect(message, awaiting string, words ...string) pipeline.Response {
	c.t.Helper()
	got := c.Say(message)
	met := got.Awaiting == awaiting
	for _, word := range words {
		met = met && strings.Contains(got.Response, word)
	}
	if !met {
		c.t.Fatalf("%q: got %q, awaiting %q; want %q, awaiting %q", message, got.Response, got.Awaiting, words, awaiting)
	}
	return got
}
