package api_test

import (
	"bufio"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"sahayak/internal/app/apptest"
	"sahayak/internal/conversation"
	"sahayak/internal/gate"
	"sahayak/internal/ident"
	"sahayak/internal/overview"
	"sahayak/internal/run"
	"sahayak/internal/ticket"
	"sahayak/internal/tool"
)

// backdate logs a run as if it had happened earlier.
func backdate(t testing.TB, server *apptest.Server, at time.Time, r run.Run) {
	r.ID = ident.At(at)
	if err := server.Store.Append(t.Context(), &conversation.Turn{Run: r}); err != nil {
		t.Fatal(err)
	}
}

// figures returns a report, which must be the same before and after a roll-up.
func figures(t *testing.T, server *apptest.Server, query string) overview.Report {
	t.Helper()
	read := func() overview.Report {
		return apptest.Decode[overview.Report](server.Admin(t).Do(get, "/api/overview?"+query, nil))
	}
	live := read()
	for _, err := range atOnce(2, func(int) error { return server.Store.RollUp(t.Context()) }) {
		want(t, "error", err, nil)
	}
	if diff := cmp.Diff(live, read()); diff != "" {
		t.Errorf("the roll-up changed the report:\n%s", diff)
	}
	return live
}

func TestOverviewCountsEachConversationOnce(t *testing.T) {
	server, admin := start(t)
	customer := server.Public(t)
	tracked := customer.Chat("demo")
	tracked.Say("Where is my order?")
	want(t, "while asked for an order", figures(t, server, "").Conversations, overview.Conversations{Total: 1, InProgress: 1})

	rate := func(helpful bool, id ident.ID) {
		customer.With("X-Session-ID", tracked.SessionID).Do(post, "/api/chat/rating", fmt.Sprintf(`{"runId":"%s","helpful":%t}`, id, helpful)).OK()
	}
	found := tracked.Say("ORD-12345").RunID
	rate(true, found)
	rate(false, found)
	waiting := customer.Chat("demo")
	ticketID := waiting.Say(askForPerson).TicketID
	waiting.Say(askForPolicy)
	wantIn(t, admin.Do(get, "/api/tickets/count", nil).Body, `"waiting":1`)
	admin.Do(post, "/api/tickets/"+ticketID+"/resolve", nil).OK()
	wantIn(t, admin.Do(get, "/api/tickets/count?agentId=demo", nil).Body, `"waiting":0`)
	waiting.Say(askForPolicy)
	customer.Chat("demo").Say("Mera order kahan hai?")
	admin.Do(post, "/api/run", `{"message":"Hello","test":true}`).OK()

	server.SetTime(time.Now().Add(time.Hour))
	report := figures(t, server, "agentId=demo")
	want(t, "volume", report.Volume, overview.Volume{Messages: 6, Conversations: overview.Conversations{Total: 4, Answered: 2, HandedOver: 1, Abandoned: 1}})
	want(t, "ratings", report.Ratings, overview.Ratings{Unhelpful: 1})
	want(t, "top intent", report.Intents[0], overview.Count{Name: "order_status", Count: 3})
	want(t, "languages", fmt.Sprint(report.Languages), "[{english 5} {hinglish 1}]")
	want(t, "days", len(report.Series), 7)
	want(t, "another agent's messages", figures(t, server, "agentId=other").Messages, 0)
}

func TestOverviewCutsDaysAtLocalMidnight(t *testing.T) {
	server, admin := start(t)
	// A second before and at midnight in Kathmandu, which is 5:45 ahead.
	midnight := time.Date(2025, 3, 9, 18, 15, 0, 0, time.UTC)
	for i := range 100 {
		r := run.Run{AgentID: "demo", ConversationID: fmt.Sprint(i), Turn: 1, Outcome: run.Outcome{Owner: ticket.WithBot}}
		r.Latency.Total, r.Tool = float64(i+1), &gate.Invocation{ToolID: "order_lookup"}
		r.Tool.Result.Error = []tool.Failure{"", tool.NotFound, tool.ProofNeeded, tool.Unavailable}[i%4]
		backdate(t, server, midnight.Add(time.Duration(i-30)*time.Second), r)
	}
	report := figures(t, server, "from=2025-03-08&to=2025-03-11&timeZone=Asia/Kathmandu")
	var days []string
	for _, point := range report.Series {
		days = append(days, fmt.Sprint(point.Start.Format("2 15:04="), point.Messages))
	}
	want(t, "days", strings.Join(days, ", "), "8 00:00=0, 9 00:00=30, 10 00:00=70, 11 00:00=0")
	want(t, "tools", fmt.Sprint(report.Tools), "[{order_lookup 100 75 25}]")
	if math.Abs(report.Latency.Median/50-1) > 0.1 || math.Abs(report.Latency.P95/95-1) > 0.1 {
		t.Errorf("latency: %+v, want about 50 and 95", report.Latency)
	}
	oneDay := figures(t, server, "from=2025-03-10&to=2025-03-10&timeZone=Asia/Kathmandu")
	want(t, "one day", fmt.Sprint(oneDay.Interval, len(oneDay.Series), oneDay.Series[0].Messages, oneDay.Tools[0].Calls), "hour24 70 70")

	for query, cause := range map[string]string{"timeZone=India": "timeZone", "to=soon": "to", "from=2020-01-01": "400 days", "from=2025-03-12&to=2025-03-10": "before"} {
		wantProblem(t, admin.Do(get, "/api/overview?"+query, nil), 400, cause)
	}
}

func TestLogExportStreamsEveryMatchAsText(t *testing.T) {
	server, admin := start(t)
	const older = 1200
	for i := range older {
		backdate(t, server, time.Now().Add(-time.Hour).Truncate(time.Hour).Add(time.Duration(i)*time.Second), run.Run{AgentID: "old", ConversationID: fmt.Sprint(i), Turn: 1})
	}
	reply := admin.Chat("demo").Say("=1+1 call 9876543210")
	all := admin.Do(get, "/api/logs/export", nil).OK()
	want(t, "lines", strings.Count(all.Body, "\r\n"), 1+older+1)
	wantIn(t, all.Body, "runId,createdAt", "'=1+1")
	wantNotIn(t, "the export", all.Body, "9876543210")
	want(t, "filtered lines", strings.Count(admin.Do(get, "/api/logs/export?q=call", nil).Body, "\r\n"), 2)
	wantProblem(t, admin.Do(get, "/api/logs/export?from=x", nil), 400, "from")
	wantIn(t, admin.Do(get, "/api/conversations/"+reply.ConversationID, nil).OK().Body, `"role":"customer"`, `"role":"bot"`, `"agentId":"demo"`)
}

func TestPagesAreToldOfChanges(t *testing.T) {
	_, admin := start(t)
	for _, topic := range []string{"runs", "tickets"} {
		response := admin.Open(get, "/api/events/"+topic, nil)
		lines := bufio.NewScanner(response.Body)
		next := func() string {
			for lines.Scan() && !strings.HasPrefix(lines.Text(), "data: ") {
				continue
			}
			return lines.Text()
		}
		wantIn(t, next(), topic)
		admin.Chat("demo").Say(askForPerson)
		wantIn(t, next(), topic)
		response.Body.Close()
	}
}
