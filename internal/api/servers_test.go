package api_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/app/apptest"
	"sahayak/internal/auth"
	"sahayak/internal/gate"
	"sahayak/internal/pipeline"
	"sahayak/internal/run"
)

// pair is two servers on one PostgreSQL database. Request i goes to either in turn.
type pair struct {
	*testing.T
	servers [2]*apptest.Server
}

func (p pair) admin(i int) apptest.Client  { return p.servers[i%2].Admin(p) }
func (p pair) public(i int) apptest.Client { return p.servers[i%2].Public(p) }

func count[T comparable](items []T, wanted T) int {
	return len(slices.DeleteFunc(slices.Clone(items), func(item T) bool { return item != wanted }))
}

func TestTwoServersActAsOne(t *testing.T) {
	t.Parallel()
	first := apptest.Start(t, apptest.OnPostgres(t))
	servers := [2]*apptest.Server{first, first.Peer()}
	for _, c := range []struct {
		name string
		test func(pair)
	}{
		{"a staff reply reaches the customer", aStaffReplyCrosses},
		{"an edit serves on the other", editsReachTheOther},
		{"edits at once all count", editsAtOnceAllCount},
		{"a conversation alternates", aConversationAlternates},
		{"one idempotency key makes one reply", oneKeyMakesOneTicket},
		{"an approval executes once", anApprovalExecutesOnce},
		{"guesses at an order are counted together", orderGuessesAddUp},
		{"one setup link is used, and passwords are counted together", passwordGuessesAddUp},
		{"denials are counted together", denialsAddUp},
		{"a quota holds and the receipt chain is whole", quotasAndReceiptsHold},
	} {
		t.Run(c.name, func(t *testing.T) { c.test(pair{t, servers}) })
	}
}

func editsReachTheOther(p pair) {
	named := func(name string) func() bool {
		return func() bool { return strings.Contains(p.admin(1).Do(get, "/api/agents/shop", nil).Body, name) }
	}
	p.admin(0).NewAgent(`{"id":"shop","name":"First name"}`)
	key, keyID := keyWith(p.admin(0), `"read"`)
	want(p.T, "a new agent, at once", named("First name")(), true)
	key = key.At(p.servers[1])
	key.Do(get, "/api/agents/shop", nil).OK()
	p.admin(0).Do(http.MethodDelete, "/api/keys/"+keyID, nil).OK()
	wantProblem(p.T, key.Do(get, "/api/agents/shop", nil), 401, "revoked")

	// It has the same id and version as before.
	p.admin(0).Do(http.MethodDelete, "/api/agents/shop", nil).OK()
	p.admin(0).NewAgent(`{"id":"shop","name":"Second name"}`)
	eventually(p.T, "the agent made again", named("Second name"))
	p.admin(0).Do(http.MethodPatch, "/api/agents/shop", `{"name":"Third name"}`).OK()
	eventually(p.T, "the edit", named("Third name"))
	p.admin(0).Do(http.MethodDelete, "/api/agents/shop", nil).OK()
	eventually(p.T, "the deletion", named("not_found"))
}

func editsAtOnceAllCount(p pair) {
	p.admin(0).NewAgent(`{"id":"busy","name":"Busy","template":"blank"}`)
	statuses := atOnce(8, func(i int) int {
		return p.admin(i).Do(post, "/api/knowledge?agentId=busy", fmt.Sprintf(`{"question":"Is shop %d open?","answer":"Yes."}`, i)).Status / 100
	})
	want(p.T, "edits that succeeded", count(statuses, 2), 8)
	for i := range 2 {
		eventually(p.T, "all eight FAQs", func() bool { return len(walk[agent.FAQ](p.admin(i), "/api/knowledge?agentId=busy")) == 8 })
	}
}

func aConversationAlternates(p pair) {
	chat := p.public(0).Chat("demo")
	for i := range 6 {
		chat.Client = p.public(i)
		// A server may be killed once it has answered, so the other must have the run by then.
		answer := chat.Say(askForPolicy)
		want(p.T, "the turn", apptest.Decode[run.Run](p.admin(i+1).Do(get, "/api/logs/"+answer.RunID.String(), nil)).Turn, i+1)
	}
	chat.Say("Where is my order?")
	chat.Client = p.public(0)
	wantIn(p.T, chat.Say("ORD-123").Response, "ORD-123")

	turns := atOnce(10, func(i int) int {
		answer := send(p.public(i), pipeline.Request{AgentID: "demo", SessionID: chat.SessionID, Message: askForPolicy})
		return apptest.Decode[run.Run](p.admin(i).Do(get, "/api/logs/"+answer.RunID.String(), nil)).Turn
	})
	slices.Sort(turns)
	want(p.T, "turns taken at once", fmt.Sprint(turns), "[9 10 11 12 13 14 15 16 17 18]")
}

func aStaffReplyCrosses(p pair) {
	hook := newHook(p.T, p.admin(1), 204, "")
	chat := p.public(0).Chat("demo")
	handed := chat.Say(askForPerson)
	hook.awaitAttempts(1)
	next := follow(p.T, p.servers[0], chat.SessionID, "")
	for _, text := range []string{"Hello", "Still here"} {
		p.admin(1).Do(post, "/api/tickets/"+handed.TicketID+"/reply", `{"text":"`+text+`"}`).OK()
		_, event := next()
		wantIn(p.T, event, text)
	}
	p.admin(0).Do(http.MethodDelete, hook.path, nil).OK()
}

func oneKeyMakesOneTicket(p pair) {
	before, request := len(tickets(p.admin(0), "")), pipeline.Request{AgentID: "demo", Message: "Open a support ticket"}
	replies := atOnce(10, func(i int) string {
		return p.admin(i).With("Idempotency-Key", "once").Do(post, "/api/run", request).OK().Body
	})
	want(p.T, "different replies", len(slices.Compact(replies)), 1)
	numbers := atOnce(10, func(i int) string { return send(p.public(i), request).TicketID })
	slices.Sort(numbers)
	want(p.T, "different numbers", len(slices.Compact(numbers)), 10)
	want(p.T, "new tickets", len(tickets(p.admin(1), ""))-before, 11)
}

func anApprovalExecutesOnce(p pair) {
	club := paidLoyalty(p.T, p.admin(0))
	held, lastSaid := heldInChat(p.T, p.servers[0])
	eventually(p.T, "the tool on the other", func() bool { return strings.Contains(p.admin(1).Do(get, "/api/tools/points", nil).Body, "financial") })
	statuses := atOnce(8, func(i int) int { return p.admin(i).Do(post, approval(held.Tool.CallID)+"/approve", nil).Status })
	want(p.T, "approvers who won, and who lost", [2]int{count(statuses, 200), count(statuses, 409)}, [2]int{1, 7})
	want(p.T, "calls", len(club.received()), 1)
	wantIn(p.T, lastSaid(), "420 points")

	bot, _ := keyWith(p.admin(0), `"gate"`)
	ask := func(i int) gate.Outcome { return authorize(bot.At(p.servers[i%2]), smallRefund).Outcome }
	atOnce(12, ask)
	queue := pending(p.admin(1))
	want(p.T, "approvals asked for at once", len(queue), 1)
	p.admin(1).Do(post, approval(queue[0].ID)+"/approve", nil).OK()
	want(p.T, "uses of the approval", count(atOnce(12, ask), gate.Go), 1)
}

func orderGuessesAddUp(p pair) {
	errors := atOnce(16, func(i int) string {
		message := fmt.Sprintf("Where is my order ORD-777001? My phone is 98765432%02d", i)
		return string(send(p.public(i), pipeline.Request{AgentID: "demo", Message: message}).Tool.Result.Error)
	})
	want(p.T, fmt.Sprint("guesses that were judged, of ", errors), count(errors, "not_found"), 5)
}

func passwordGuessesAddUp(p pair) {
	var tokens [2]string
	for i, server := range p.servers {
		var err error
		tokens[i], err = server.Users.SetupToken(p.Context())
		want(p.T, "error", err, nil)
	}
	setUp := func(i int) apptest.Response {
		return p.public(i+1).Do(post, "/api/setup", fmt.Sprintf(`{"token":%q,"name":"Lead","email":"%d@example.com","password":%q}`, tokens[i], i, password))
	}
	setUp(0).OK()
	wantProblem(p.T, setUp(1), 403, "token")
	want(p.T, "users", len(apptest.Items[auth.User](p.admin(0).Do(get, "/api/users", nil))), 1)

	statuses := atOnce(14, func(i int) int { return signIn(p.public(i), "0@example.com", "not the password").Status })
	want(p.T, "guesses judged, and refused", [2]int{count(statuses, 401), count(statuses, 429)}, [2]int{10, 4})
}

func denialsAddUp(p pair) {
	bot, botID := keyWith(p.admin(0), `"gate"`)
	quarantines := func() []gate.Quarantine {
		return apptest.Items[gate.Quarantine](p.admin(0).Do(get, "/api/gate/quarantines", nil))
	}
	atOnce(19, func(i int) gate.Outcome { return authorize(bot.At(p.servers[i%2]), deletion).Outcome })
	want(p.T, "quarantines, one denial short", len(quarantines()), 0)
	authorize(bot, deletion)
	want(p.T, "quarantines", len(quarantines()), 1)
	p.admin(1).Do(http.MethodDelete, "/api/gate/quarantines/"+botID, nil).OK()
}

func quotasAndReceiptsHold(p pair) {
	p.servers[0].SetTime(time.Now().Truncate(time.Hour).Add(time.Hour))
	setPolicy(p.admin(0), `{"rules":[`+allowSmallRefunds+`],"quotas":[{"name":"hourly","tools":["issue_refund"],"limit":15,"windowSeconds":3600}]}`)
	eventually(p.T, "the policy on the other", func() bool {
		return strings.Contains(p.admin(1).Do(get, "/api/policy?agentId=demo", nil).Body, "hourly")
	})
	answers := atOnce(24, func(i int) gate.Outcome { return authorize(p.admin(i), smallRefund).Outcome })
	want(p.T, "calls within the quota", count(answers, gate.Go), 15)

	chain := p.admin(0).Do(get, "/api/receipts/export", nil).OK().Body
	verified, err := p.servers[1].Store.ReceiptKey().VerifyExport(strings.NewReader(chain))
	if err != nil || verified.Sequence < 24 {
		p.Errorf("%+v, %v", verified, err)
	}
}
