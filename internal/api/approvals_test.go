package api_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"sahayak/internal/app/apptest"
	"sahayak/internal/conversation"
	"sahayak/internal/gate"
	"sahayak/internal/pipeline"
	"sahayak/internal/receipt"
)

// heldInChat has a customer ask for something that needs approval.
func heldInChat(t *testing.T, server *apptest.Server) (held pipeline.Response, lastSaid func() string) {
	t.Helper()
	held = checkPoints(server.Public(t), false)
	wantIn(t, held.Response, "under review")
	return held, func() string {
		said := apptest.Items[conversation.Entry](server.Public(t).With("X-Session-ID", held.SessionID).Do(get, "/api/chat/history?agentId=club", nil))
		return said[len(said)-1].Text
	}
}

func paidLoyalty(t *testing.T, admin apptest.Client) *backend {
	club := newBackend(t, 200, `{"member":{"points":420}}`)
	loyalty(admin, club.URL)
	admin.Do(put, "/api/tools/points", `{"category":"financial"}`).OK()
	return club
}

func TestApprovalExecutesAChatsCallOnce(t *testing.T) {
	server, admin := start(t)
	club, hook := paidLoyalty(t, admin), newHook(t, admin, 204, "")
	held, lastSaid := heldInChat(t, server)
	chat := &apptest.Chat{Client: server.Public(t), AgentID: "club", SessionID: held.SessionID}
	chat.Say(askForPoints)
	want(t, "asking again", chat.Say("asha+1@example.com").Tool.CallID, held.Tool.CallID)
	server.Restart()

	queue := pending(admin)
	want(t, "the approver sees", queue[0].Arguments.Text("email"), "asha+1@example.com")
	wantNotIn(t, "the list of calls", admin.Do(get, "/api/gate/calls", nil).OK().Body, "asha")
	want(t, "calls before approval", len(club.received()), 0)

	statuses := atOnce(8, func(int) int { return admin.Do(post, approval(queue[0].ID)+"/approve", nil).Status })
	slices.Sort(statuses)
	want(t, "one approver wins", slices.Equal(statuses, []int{200, 409, 409, 409, 409, 409, 409, 409}), true)
	want(t, "calls", len(club.received()), 1)
	want(t, "URI", club.received()[0].URI, "/points?email=asha%2B1%40example.com")
	want(t, "the customer hears", lastSaid(), "Our team has approved your request. You have 420 points.")
	want(t, "webhooks", hook.types(), "approval.requested approval.decided approval.completed")
	wantNotIn(t, "the database", databaseBytes(t, server), "asha+1", "asha%2B1")

	var signed []string
	for _, r := range apptest.Decode[struct{ Receipts []receipt.Receipt }](admin.Do(get, "/api/gate/calls/"+queue[0].ID.String(), nil)).Receipts {
		signed = append(signed, r.Principal+" "+r.Status+" "+r.Approver)
	}
	want(t, "receipts", strings.Join(signed, ", "), "customer pending , customer running admin_key, customer succeeded admin_key")
}

func TestTheCustomerHearsEveryOutcome(t *testing.T) {
	server, admin := start(t)
	club := paidLoyalty(t, admin)
	for _, c := range []struct {
		decision string
		backend  int
		status   gate.Status
		said     string
	}{
		{"reject", 200, gate.Rejected, "could not approve"},
		{"approve", 422, gate.Failed, "could not be carried out"},
		{"approve", 504, gate.Unknown, "can't confirm"},
	} {
		club.answerWith(c.backend, "")
		held, lastSaid := heldInChat(t, server)
		want(t, c.said, apptest.Decode[gate.Call](admin.Do(post, approval(held.Tool.CallID)+"/"+c.decision, nil)).Status, c.status)
		wantIn(t, lastSaid(), c.said)
		wantProblem(t, admin.Do(post, approval(held.Tool.CallID)+"/approve", nil), 409, string(c.status))
	}

	_, lastSaid := heldInChat(t, server)
	server.SetTime(server.Now().Add(25 * time.Hour))
	want(t, "pending", len(pending(admin)), 0)
	wantIn(t, lastSaid(), "not reviewed in time")

	held, lastSaid := heldInChat(t, server)
	admin.Do(put, "/api/tools/points", `{"enabled":false}`).OK()
	wantProblem(t, admin.Do(post, approval(held.Tool.CallID)+"/approve", nil), 409, "disabled")
	wantIn(t, lastSaid(), "could not approve")
	want(t, "calls", len(club.received()), 2)
}

// A second gate on the same database, an hour on, stands for the restart after a crash.
func TestACallThatWasCutOffIsUnknownAndNeverRepeated(t *testing.T) {
	server, admin := start(t)
	club := paidLoyalty(t, admin)
	admin.Do(put, "/api/tools/points", `{"timeoutMs":30000}`).OK()
	held, lastSaid := heldInChat(t, server)
	release, approved := make(chan struct{}), make(chan int)
	club.handleWith(func(http.ResponseWriter, *http.Request) { <-release })
	go func() { approved <- admin.Do(post, approval(held.Tool.CallID)+"/approve", nil).Status }()
	eventually(t, "the call arrives", func() bool { return len(club.received()) == 1 })

	later := gate.New(server.Store, server.Agents, func() time.Time { return server.Now().Add(time.Hour) })
	if err := later.Sweep(t.Context()); err != nil {
		t.Error(err)
	}
	wantProblem(t, admin.Do(post, approval(held.Tool.CallID)+"/approve", nil), 409, "unknown")
	wantIn(t, lastSaid(), "can't confirm")
	want(t, "events", len(securityEvents(admin, gate.OutcomeUnknown)), 1)

	close(release)
	<-approved
	want(t, "a late answer", apptest.Decode[gate.Call](admin.Do(get, approval(held.Tool.CallID), nil)).Status, gate.Succeeded)
	want(t, "calls", len(club.received()), 1)
}

func TestATicketHasAReceiptAndCanBeHeld(t *testing.T) {
	server, admin := start(t)
	cancel := func(number string) (*apptest.Chat, pipeline.Response) {
		chat := server.Public(t).Chat("demo")
		chat.Say("Mera order " + number + " cancel kar do")
		return chat, chat.Say("haan")
	}
	server.Public(t).Chat("demo").Say(askForPolicy)
	_, filed := cancel("ORD-1043")
	calls := apptest.Items[gate.Call](admin.Do(get, "/api/gate/calls", nil))
	if len(calls) != 1 || calls[0].Status != gate.Succeeded || calls[0].RunID != filed.RunID {
		t.Fatalf("%+v", calls)
	}
	want(t, "receipts", apptest.Decode[receipt.Head](admin.Do(get, "/api/receipts/head", nil)).Sequence, 1)

	setPolicy(admin, `{"rules":[{"name":"check","tools":["create_ticket"],"when":"door == 'chat'","verdict":"approve"}]}`)
	chat, held := cancel("ORD-1042")
	wantIn(t, held.Response, "review mein hai")
	want(t, "tickets while held", len(tickets(admin, "")), 1)
	nextEvent := follow(t, server, chat.SessionID, "")
	admin.Do(post, approval(held.Tool.CallID)+"/approve", nil).OK()
	ticket := tickets(admin, "")[0]
	want(t, "the ticket's conversation", ticket.ConversationID, held.ConversationID)
	_, event := nextEvent()
	wantIn(t, event, `"role":"bot"`, "manzoor kar di", ticket.ID)
	admin.Do(post, "/api/tickets/"+ticket.ID+"/reply", `{"text":"On it"}`).OK()
	want(t, "the bot, once staff have written", chat.Say("ok").Response, "")
}
