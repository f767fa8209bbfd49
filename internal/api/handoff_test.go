package api_test

import (
	"bufio"
	"net/http"
	"strings"
	"testing"
	"time"

	"sahayak/internal/app/apptest"
	"sahayak/internal/run"
	"sahayak/internal/ticket"
)

// follow opens a conversation's event stream, and returns a reader of its next event.
func follow(t *testing.T, server *apptest.Server, sessionID, lastEventID string) func() (id, data string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), get, server.URL+"/api/chat/events", nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Header = http.Header{"X-Session-Id": {sessionID}, "Last-Event-Id": {lastEventID}}
	response, err := (&http.Client{Timeout: 30 * time.Second}).Do(request)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { response.Body.Close() })
	want(t, "Content-Type", response.Header.Get("Content-Type"), "text/event-stream")
	lines := bufio.NewScanner(response.Body)
	return func() (string, string) {
		for lines.Scan() {
			if id, ok := strings.CutPrefix(lines.Text(), "id: "); ok && lines.Scan() {
				return id, lines.Text()
			}
		}
		return "", ""
	}
}

func TestStaffTakeOverAndHandBack(t *testing.T) {
	server, admin := start(t)
	day, night := newKey(admin, `{"name":"day shift","scopes":["support"]}`), newKey(admin, `{"name":"night shift","scopes":["support"]}`)
	chat := server.Public(t).Chat("demo")
	handed := chat.Say(askForPerson)
	at := "/api/tickets/" + handed.TicketID
	want(t, "owner", handed.Owner, ticket.Waiting)
	want(t, "source while waiting", chat.Say(askForPolicy).Source, run.FromFAQ)
	next := follow(t, server, chat.SessionID, "")

	day.Do(post, at+"/claim", nil).OK()
	wantProblem(t, night.Do(post, at+"/claim", nil), 409, "day shift")
	day.Do(post, at+"/release", nil).OK()
	night.Do(post, at+"/note", `{"text":"Sounds upset"}`).OK()
	wantProblem(t, night.Do(post, at+"/reply", `{"text":" "}`), 400, "text")
	replied := night.Do(post, at+"/reply", `{"text":"I am here.\n\ndata: still me"}`)
	want(t, "assignee", apptest.Decode[ticket.Ticket](replied).Assignee, "night shift")
	replyID, event := next()
	wantIn(t, event, `"role":"staff"`, "still me")

	server.Restart()
	silent := chat.Say("order kab aayega")
	want(t, "the bot's reply", string(silent.Source)+silent.Response, "none")
	night.Do(post, at+"/resolve", nil).OK()
	wantProblem(t, night.Do(post, at+"/reply", `{"text":"Late"}`), 409, "resolved")
	_, event = follow(t, server, chat.SessionID, replyID)()
	wantIn(t, event, `"text":"resolve"`)
	want(t, "source after resolving", chat.Say(askForPolicy).Source, run.FromFAQ)

	history := chat.Client.With("X-Session-ID", chat.SessionID).Do(get, "/api/chat/history", nil).OK().Body
	wantIn(t, history, `"conversationOwner":"bot"`, askForPerson, "I am here.", "order kab aayega")
	wantNotIn(t, "the customer's history", history, "Sounds upset", "shift", "claim")
	wantIn(t, day.Do(get, at, nil).OK().Body, "Sounds upset", "order kab aayega", `"status":"resolved"`)
}

func TestOneOfManyClaimsWins(t *testing.T) {
	_, admin := start(t)
	at := "/api/tickets/" + admin.Chat("demo").Say(askForPerson).TicketID
	var staff []apptest.Client
	for _, name := range []string{"a", "b", "c", "d"} {
		staff = append(staff, newKey(admin, `{"name":"`+name+`","scopes":["support"]}`))
	}
	counts := map[int]int{}
	for _, status := range atOnce(len(staff), func(i int) int { return staff[i].Do(post, at+"/claim", nil).Status }) {
		counts[status]++
	}
	want(t, "won and lost", [2]int{counts[200], counts[409]}, [2]int{1, 3})
}

func TestCustomersRateOnlyTheirOwnReplies(t *testing.T) {
	server, admin := start(t)
	own, other := server.Public(t).Chat("demo").Say(askForPolicy), server.Public(t).Chat("demo").Say(askForPolicy)
	rate := func(sessionID, fields string) apptest.Response {
		return server.Public(t).With("X-Session-ID", sessionID).Do(post, "/api/chat/rating", `{"runId":"`+own.RunID.String()+`"`+fields+`}`)
	}
	wantProblem(t, rate(other.SessionID, `,"helpful":true`), 404, "run")
	wantProblem(t, rate(own.SessionID, ""), 400, "helpful")
	rate(own.SessionID, `,"helpful":true`).OK()
	rate(own.SessionID, `,"helpful":false,"comment":"Write to asha@example.com"`).OK()
	logged := admin.Do(get, "/api/logs/"+own.RunID.String(), nil).Body
	wantIn(t, logged, `"helpful":false`, "Write to")
	wantNotIn(t, "the log", logged, "asha@example.com")
}

func TestAHolidayNightAndHumanOnly(t *testing.T) {
	server, admin := start(t)
	admin.Do(put, "/api/agents/demo", `{"hours":{"timeZone":"Asia/Kolkata","holidays":["2027-01-26"],
		"shifts":[{"days":["mon","tue","wed","thu","fri"],"open":"10:00","close":"18:00"}]}}`).OK()
	server.SetTime(time.Date(2027, 1, 25, 20, 30, 0, 0, time.UTC)) // 02:00 on the holiday
	chat := server.Public(t).Chat("demo")
	want(t, "source", chat.Say(askForPolicy).Source, run.FromFAQ)
	wantIn(t, chat.Say("kisi insaan se baat karao").Response, "TKT-", "Wednesday, 27 January 2027, 10:00 IST")

	admin.Do(put, "/api/agents/demo", `{"humanOnly":true,"hours":null}`).OK()
	handed := server.Public(t).Chat("demo").Say(askForPolicy)
	want(t, "reason", handed.Escalation, "human_only")
	wantNotIn(t, "the reply", handed.Response, "January")
}

func TestARepeatedStaffReplyIsWrittenOnce(t *testing.T) {
	server, admin := start(t)
	path := "/api/tickets/" + server.Public(t).Chat("demo").Say(askForPerson).TicketID
	staff := admin.With("Idempotency-Key", "first")
	staff.Do(post, path+"/reply", `{"text": "I am here."}`).OK()
	admin.Do(post, path+"/resolve", nil).OK()
	server.Restart()
	staff.Do(post, path+"/reply", `{"text": "I am here."}`).OK()
	want(t, "replies", strings.Count(admin.Do(get, path, nil).Body, "I am here."), 1)
	wantProblem(t, staff.Do(post, path+"/note", `{"text": "I am here."}`), http.StatusConflict, "different request")
}
