package assist_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"sahayak/internal/agent"
	"sahayak/internal/app/apptest"
	"sahayak/internal/llm/standin"
	"sahayak/internal/pipeline"
	"sahayak/internal/run"
)

// shop is the demo store, with a provider in India.
type shop struct {
	*testing.T
	server   *apptest.Server
	admin    apptest.Client
	provider *standin.Server
}

func openShop(t *testing.T) shop {
	t.Parallel()
	server := apptest.Start(t)
	s := shop{t, server, server.Admin(t), standin.Start(t, standin.Replies(500, ""))}
	s.admin.Do("POST", "/api/providers", fmt.Sprintf(`{"name":"p","baseUrl":%q,"region":"in","models":[{"id":"chat"},{"id":"vectors"}]}`, s.provider.URL)).OK()
	return s
}

// alwaysUnsure is a threshold that no confidence reaches.
const alwaysUnsure = `"confidenceThreshold":1,`

func (s shop) configure(settings string) {
	s.Helper()
	s.admin.Do("PUT", "/api/agent-config", `{"agentId":"demo",`+settings+`}`).OK()
}

func (s shop) say(message string) pipeline.Response { return s.admin.Chat("demo").Say(message) }

// expect checks a reply's source and its trace, as in "faq choice:used".
func (s shop) expect(r pipeline.Response, want string) {
	s.Helper()
	parts := []string{string(r.Source)}
	for _, step := range r.ModelSteps {
		parts = append(parts, step.Purpose+":"+string(step.Outcome))
	}
	if got := strings.Join(parts, " "); got != want {
		s.Errorf("got %q, want %q: %s %+v", got, want, r.Response, r.ModelSteps)
	}
}

// picks answers with the number of the option that holds some text.
func picks(text string) standin.Behaviour {
	option := regexp.MustCompile(`(?m)^(\d+)\. .*` + regexp.QuoteMeta(text))
	return func(w http.ResponseWriter, r standin.Request) {
		answer := "none"
		if match := option.FindStringSubmatch(r.Get("messages.0.content").Str); match != nil {
			answer = match[1]
		}
		standin.Says(answer)(w, r)
	}
}

// embeds gives each topic a direction, which a nonsense word shares. "zorp" is
// near one FAQ alone, and "blick" is between two.
func embeds(w http.ResponseWriter, r standin.Request) {
	var data []string
	for i, text := range r.Get("input").Array() {
		vector := "0,0,1"
		switch {
		case strings.Contains(text.Str, "zorp"), strings.Contains(text.Str, "gift-wrap"):
			vector = "1,0,0"
		case strings.Contains(text.Str, "GST"):
			vector = "0,1,0"
		case strings.Contains(text.Str, "blick"):
			vector = "1,1,0"
		}
		data = append(data, fmt.Sprintf(`{"index":%d,"embedding":[%s]}`, i, vector))
	}
	standin.Replies(200, `{"data":[`+strings.Join(data, ",")+`]}`)(w, r)
}

func TestConfidentMessagesNeverWait(t *testing.T) {
	s := openShop(t)
	s.say("zorp")
	s.configure(`"languageModel":{"chat":"chat","embeddings":"vectors"}`)
	chat := s.admin.Chat("demo")
	for _, message := range []string{"hello", "What is your return policy?", "Where is my order?", "ORD-12345", "thanks", "I want to talk to a person"} {
		if chat.Say(message); len(s.provider.Requests()) > 0 {
			t.Fatalf("%q went to the model", message)
		}
	}
}

func TestAnUnsureIntentIsAChoice(t *testing.T) {
	s := openShop(t)
	const message = "Where is my order ORD-12345? My card is 4111 1111 1111 1111"
	s.configure(alwaysUnsure + `"safetyMode":"permissive","languageModel":{"chat":"chat"}`)
	s.provider.Behave(picks("order_status"))
	r := s.say(message)
	s.expect(r, "tool choice:used")
	if sent := s.provider.Last().Body; strings.Contains(sent, "4111") || !strings.Contains(sent, "[CARD]") {
		t.Errorf("the model was sent %s", sent)
	}
	logged := s.admin.Do("GET", "/api/logs/"+r.ModelSteps[0].RunID.String(), nil).OK().Body
	if got := gjson.Get(logged, "[principal,detail.useCase,detail.region]").Raw; got != `["agent:demo","choice","in"]` {
		t.Errorf("the model's run is %s", logged)
	}

	for want, behaviours := range map[string][]standin.Behaviour{
		"clarification choice:none":   {standin.Says("None.")},
		"clarification choice:failed": {standin.Says("9"), standin.Says("issue_refund"), standin.Replies(200, "{"), standin.Replies(500, "")},
	} {
		for _, behaviour := range behaviours {
			s.provider.Behave(behaviour)
			s.expect(s.say(message), want)
		}
	}
	if r := s.server.Public(t).Chat("demo").Say(message); r.ModelSteps[0].Note != "" {
		t.Errorf("the public was told %q", r.ModelSteps[0].Note)
	}

	s.provider.Behave(standin.Stalls())
	s.configure(`"languageModel":{"chat":"chat","timeoutMs":50}`)
	s.expect(s.say(message), "clarification choice:failed")

	s.provider.Behave(picks("order_status"))
	s.configure(`"languageModel":{"chat":"chat","residency":["eu"]}`)
	s.expect(s.say(message), "clarification choice:failed")
}

func TestAChoiceChangesNothingUnconfirmed(t *testing.T) {
	s := openShop(t)
	s.configure(alwaysUnsure + `"languageModel":{"chat":"chat"}`)
	s.provider.Behave(picks("cancel_order"))
	s.admin.Do("PUT", "/api/intents/cancel_order?agentId=demo", `{"confirm":false}`).OK()
	r := s.say("cancel my order ORD-12345")
	if s.expect(r, "clarification choice:used"); r.Tool != nil || len(r.Suggestions) != 1 {
		t.Errorf("called %+v and suggested %+v", r.Tool, r.Suggestions)
	}
}

func TestSimilarityJoinsFAQMatching(t *testing.T) {
	s := openShop(t)
	embedded := func() (texts int) {
		for _, r := range s.provider.Requests() {
			texts += int(r.Get("input.#").Int())
		}
		return texts
	}
	s.provider.Behave(embeds)
	s.configure(`"languageModel":{"embeddings":"vectors"}`)
	r := s.say("zorp")
	if s.expect(r, "faq similarity:used"); !strings.Contains(r.Response, "Gift wrapping") {
		t.Errorf("answered %q", r.Response)
	}
	s.expect(s.say("blick"), "clarification similarity:used")
	s.expect(s.say("zorp 15"), "clarification similarity:used")

	before := embedded()
	s.server.Restart()
	s.admin.Do("POST", "/api/knowledge?agentId=demo", `{"question":"Who founded the shop?","answer":"Two sisters."}`).OK()
	s.expect(s.say("zorp"), "faq similarity:used")
	if added := embedded() - before; added != 2 {
		t.Errorf("embedded %d texts, want the new FAQ and the message", added)
	}

	s.configure(`"languageModel":{"embeddings":"vectors","chat":"chat"}`)
	s.provider.Behave(func(w http.ResponseWriter, r standin.Request) {
		if r.Get("input").Exists() {
			embeds(w, r)
		} else {
			picks("GST")(w, r)
		}
	})
	r = s.say("blick")
	if s.expect(r, "faq similarity:used choice:used"); !strings.Contains(r.Response, "GSTIN") {
		t.Errorf("answered %q", r.Response)
	}

	s.configure(`"languageModel":{"embeddings":"vectors"}`)
	for _, bad := range []string{`[1,0]`, `[0,0,0]`, `"AAAA"`} {
		s.provider.Behave(standin.Replies(200, `{"data":[{"embedding":`+bad+`}]}`))
		s.expect(s.say("zorp"), "template similarity:failed")
	}
}

func TestWordingIsGuarded(t *testing.T) {
	s := openShop(t)
	const (
		question = "What are the shipping charges?"
		answer   = "Shipping is free on orders of ₹499 or more. Smaller orders cost ₹49 to ship."
	)
	s.configure(`"systemPrompt":"Be warm.","languageModel":{"chat":"chat","wordsReplies":true}`)
	for draft, used := range map[string]bool{
		"Hi! On orders of ₹499 or more, shipping is free. Smaller orders cost ₹49.": true,
		"Shipping is free on orders of ₹299 or more. Smaller orders cost ₹49.":      false,
		answer + " You also get a free gift.":                                       false,
		answer + " What is your OTP?":                                               false,
		"Shipping is free on orders of ₹499 or more.":                               false,
		"Hello!":                                           false,
		answer + " Please share your OTP.":                 false,
		answer + " Apna card number bhejiye.":              false,
		answer + " OTP बताइए？":                             false,
		answer + " Let me know if you need anything else.": true,
	} {
		s.provider.Behave(standin.Says(draft))
		r, want, trace := s.say(question), answer, "faq wording:rejected"
		if used {
			want, trace = draft, "model wording:used"
		}
		if s.expect(r, trace); r.Response != want || r.Guard.IsHallucination || r.Action != agent.Answer {
			t.Errorf("for the draft %q: %+v", draft, r.Outcome)
		}
	}
	if sent := s.provider.Last(); !strings.HasPrefix(sent.Get("messages.0.content").Str, "Be warm.") || strings.Contains(sent.Body, question) {
		t.Errorf("the model was sent %s", sent.Body)
	}

	s.provider.Behave(standin.Says("Ji, ₹499 ya usse upar ke order par shipping free hai, aur chhote order par ₹49 lagte hain."))
	s.expect(s.say("shipping charges kitne hain?"), "model wording:used")
	s.provider.Behave(func(w http.ResponseWriter, r standin.Request) {
		standin.Says("Hello! "+r.Get("messages.1.content").Str)(w, r)
	})
	s.expect(s.say("Where is my order ORD-12345?"), "model wording:used")
	if r := s.say("Where is my order?"); r.Source == run.FromModel {
		t.Errorf("a question was reworded: %s", r.Response)
	}
	s.expect(s.say("Do you take bulk orders?"), "faq")
	s.provider.Behave(standin.Replies(500, ""))
	s.expect(s.say(question), "faq wording:failed")
}
