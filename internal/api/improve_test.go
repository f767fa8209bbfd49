package api_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/improve"
	"sahayak/internal/run"
)

const bicycleLesson = `{"agentId":"demo","messages":["Do you sell bicycles?","kya aap bicycle bechte ho"],
	"target":{"kind":"newFaq","question":"Do you sell bicycles?","answer":"We sell no bicycles."}}`

func groups(c apptest.Client) string {
	var lines []string
	for _, g := range walk[improve.Group](c, "/api/improve?limit=2") {
		lines = append(lines, fmt.Sprint(g.Count, "× ", g.Text))
	}
	return strings.Join(lines, "; ")
}

func TestFailuresAreGroupedTaughtAndDismissed(t *testing.T) {
	server, admin := start(t)
	customer := server.Public(t)
	poor := customer.Chat("demo")
	rated := poor.Say(askForPolicy).RunID.String()
	customer.With("X-Session-ID", poor.SessionID).Do(post, "/api/chat/rating", `{"runId":"`+rated+`","helpful":false}`).OK()
	for _, message := range []string{
		"do you sell bicycles", "kya aap bicycle bechte ho", "Do you sell bicycles?",
		"can I rent furniture", "क्या फर्नीचर किराए पर मिलेगा", "How long does delivery take?",
	} {
		customer.Chat("demo").Say(message)
	}
	admin.Do(post, "/api/run", `{"message":"Do you sell trombones?","test":true}`).OK()
	const furniture = "2× क्या फर्नीचर किराए पर मिलेगा; "
	want(t, "groups", groups(admin), "3× Do you sell bicycles?; "+furniture+"1× "+askForPolicy)

	admin.Do(post, "/api/improve/teach", bicycleLesson).OK()
	want(t, "the answer", customer.Chat("demo").Say("Do you sell bicycles?").Response, "We sell no bicycles.")
	want(t, "after teaching", groups(admin), furniture+"1× "+askForPolicy)

	admin.Do(post, "/api/improve/dismiss", `{"messages":["Can I rent furniture?","can I rent furniture","क्या फर्नीचर किराए पर मिलेगा"]}`).OK()
	customer.Chat("demo").Say("can I rent furniture")
	want(t, "after dismissing", groups(admin), "1× "+askForPolicy)

	for target, cause := range map[string]string{
		`{"kind":"intent","intent":"none"}`: "target.intent", `{"kind":"faq"}`: "target.faqId", `{"kind":"newFaq","question":"Why?"}`: "answer", `{"kind":"x"}`: "kind",
	} {
		wantProblem(t, admin.Do(post, "/api/improve/teach", `{"messages":["a"],"target":`+target+`}`), 400, cause)
	}
}

func TestALessonCanAddExamplesOrPhrasings(t *testing.T) {
	_, admin := start(t)
	admin.NewAgent(`{"id":"own","name":"Own","template":"blank"}`)
	admin.Do(post, "/api/intents?agentId=own", `{"name":"greet","examples":["hello"]}`).OK()
	faq := apptest.Decode[struct{ ID string }](admin.Do(post, "/api/knowledge?agentId=own", `{"question":"When do you open?","answer":"At nine."}`)).ID
	teach := func(messages, target string) {
		admin.Do(post, "/api/improve/teach", `{"agentId":"own","messages":`+messages+`,"target":`+target+`}`).OK()
	}
	teach(`["Hello!","ram ram"]`, `{"kind":"intent","intent":"greet"}`)
	teach(`["when do you open","shutter kab uthta hai","Shutter kab uthta hai?"]`, `{"kind":"faq","faqId":"`+faq+`"}`)
	wantIn(t, admin.Do(get, "/api/intents/greet?agentId=own", nil).Body, `"examples":["hello","ram ram"]`)
	wantIn(t, admin.Do(get, "/api/knowledge/"+faq+"?agentId=own", nil).Body, `"phrasings":["shutter kab uthta hai"]`)
	want(t, "the answer", admin.Chat("own").Say("shutter kab uthta hai").Response, "At nine.")
}

func TestAPreviewShowsChangesAndHasNoEffect(t *testing.T) {
	server, admin := start(t)
	store := newBackend(t, 200, `{"status":"Shipped"}`)
	admin.Do(post, "/api/tools", `{"name":"ping","category":"read_only","parameters":{"type":"object"},
		"request":{"method":"GET","url":"`+store.URL+`"},"reply":{"english":"It is {status}."}}`).OK()
	admin.Do(post, "/api/intents", `{"name":"ping","action":"tool_call","tool":"ping","faq":"never",
		"examples":["ping the warehouse","ping warehouse now","please ping the warehouse"]}`).OK()
	for _, message := range []string{"ping the warehouse", askForPerson, askForPolicy, "any bicycles available"} {
		server.Public(t).Chat("demo").Say(message)
	}
	want(t, "calls before", len(store.received()), 1)
	state := func() string {
		return fmt.Sprint(len(store.received()), version(admin, "demo"), len(tickets(admin, "")), groups(admin),
			len(apptest.Items[run.Run](admin.Do(get, "/api/logs", nil))), admin.Do(get, "/api/audit", nil).Body)
	}
	before := state()
	preview := apptest.Decode[improve.Preview](admin.Do(post, "/api/improve/preview", bicycleLesson))
	want(t, "state", state(), before)

	want(t, "replayed", preview.Replayed, 6)
	var changed []string
	for _, change := range preview.Changes {
		changed = append(changed, fmt.Sprint(change.Message, " ", change.Taught))
		want(t, change.Message, change.After.Text, "We sell no bicycles.")
	}
	if !slices.Equal(changed, []string{"Do you sell bicycles? true", "kya aap bicycle bechte ho true", "any bicycles available false"}) {
		t.Errorf("changed: %q", changed)
	}
}
