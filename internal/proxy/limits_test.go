package proxy_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"sahayak/internal/app/apptest"
	"sahayak/internal/llm/standin"
)

func TestKeyLimits(t *testing.T) {
	scenes(t, map[string]func(scene){
		"the cache is private, respects residency, and can be purged": func(s scene) {
			s.provider(standin.Says("abroad"), `"region":"us"`)
			s.provider(standin.Says("home"), `"region":"in"`)
			app, other := s.key(`{"cacheSeconds":60}`), s.key(`{"cacheSeconds":60}`)
			outcome := func(c apptest.Client) string {
				reply := s.chat(c).OK()
				return reply.Header.Get("X-Sahayak-Cache") + " " + said(reply)
			}
			s.want("first", outcome(app.Client), "miss abroad")
			s.want("second", outcome(app.Client), "hit abroad")
			s.want("another key", outcome(other.Client), "miss abroad")
			s.want("no-store", outcome(app.With("Cache-Control", "no-store")), "bypass abroad")
			s.want("No-Cache", outcome(app.With("Cache-Control", "No-Cache")), "bypass abroad")
			s.wantError(s.chat(app.With("X-Sahayak-Residency", "eu")), 403, "residency_unavailable")
			s.want("at home", outcome(app.With("X-Sahayak-Residency", "in")), "miss home")
			s.want("purged", get(app.Do("DELETE", "/v1/cache", nil), "purged"), 1)
			s.want("after the purge", outcome(app.Client), "miss abroad")
			s.want("the other key after it", outcome(other.Client), "hit abroad")
			s.want("purged by an admin", get(s.admin.Do("DELETE", "/api/keys/"+other.id+"/cache", nil), "purged"), 1)
			s.want("usage", get(s.admin.Do("GET", "/api/usage?key="+other.id, nil), "total.[calls,cacheHits,cost]"), "[2,1,0.02]")
		},
		"repeats with an idempotency key reach the provider once": func(s scene) {
			p, app := s.provider(standin.Says("once"), `"region":"us"`), s.key(`{}`).With("Idempotency-Key", "k1")
			s.provider(standin.Says("home"), `"region":"in"`)
			var repeats sync.WaitGroup
			for range 8 {
				repeats.Go(func() { s.want("reply", said(s.chat(app)), "once") })
			}
			repeats.Wait()
			s.want("calls", len(p.Requests()), 1)
			s.wantError(s.chat(app, `"seed":1`), 409, "idempotency_conflict")
			s.wantError(s.chat(app.With("X-Sahayak-Residency", "in")), 409, "idempotency_conflict")
			s.chat(s.key(`{}`).With("Idempotency-Key", "k1")).OK()
			s.want("calls after another key's", len(p.Requests()), 2)
		},
		"calls in flight count against a budget": func(s scene) {
			arrived, release := make(chan struct{}), make(chan struct{})
			s.provider(func(w http.ResponseWriter, r standin.Request) {
				close(arrived)
				<-release
				standin.Says("slow")(w, r)
			})
			app := s.key(`{"monthlyTokens":15}`)
			var first sync.WaitGroup
			first.Go(func() { s.want("the first", s.chat(app.Client).Status, 200) })
			<-arrived
			s.wantError(s.chat(app.Client), 429, "budget_held")
			close(release)
			first.Wait()
			s.wantError(s.chat(app.Client), 429, "insufficient_quota")
		},
		"masking covers every text, and refuses what it cannot read": func(s scene) {
			p, app := s.provider(standin.Says("ok")), s.key(`{"mask":true}`)
			send := func(path, fields string) apptest.Response {
				return app.Do("POST", "/v1/"+path, fmt.Sprintf(`{"model":%q,%s}`, s.model, fields))
			}
			send("chat/completions", `"user":"asha@example.com","novel":["call 9876543210"],"messages":[
				{"role":"user","content":[{"type":"text","text":"ORD-12345, card 4111 1111 1111 1111, asha\u0040example.com"}]},
				{"role":"assistant","tool_calls":[{"id":"call_9123456780","function":{"name":"f","arguments":"{\"phone\":9876543210,\"otp\":\"482913\",\"n\":2}"}}]},
				{"role":"tool","tool_call_id":"call_9123456780","content":"`+strings.Repeat("filler ", 3000)+`phone 9876543210"}]`).OK()
			s.wantAbsent(p.Last().Body, "9876543210", "4111", "asha", "482913")
			s.want("text", p.Last().Get("messages.0.content.0.text"), "ORD-12345, card [CARD], [EMAIL]")
			s.want("call", p.Last().Get("messages.1.tool_calls.0.id"), "call_9123456780")
			s.want("arguments", p.Last().Get("messages.1.tool_calls.0.function.arguments"), `{"phone":"[PHONE]","otp":"[OTP]","n":2}`)
			s.wantError(send("chat/completions", `"messages":[{"role":"user","content":[{"type":"image_url","image_url":{"url":"data:,"}}]}]`), 400, "invalid")
			s.wantError(send("embeddings", `"input":[[1,2]]`), 400, "invalid")
		},
		"content is logged only by choice, and masked": func(s scene) {
			s.provider(standin.Says("ring 98765 43210 today"))
			app := s.key(`{}`)
			s.admin.Do("PUT", "/api/keys/"+app.id+"/model-limits", `{"logContent":true}`).OK()
			whole := s.run(s.chat(app.Client, `"user":"asha@example.com"`)).Get("detail")
			s.want("request", whole.Get("request.[messages.0.content,user]"), `["Hello","[EMAIL]"]`)
			s.want("reply", whole.Get("reply.choices.0.message.content"), "ring [PHONE] today")
			s.want("streamed reply", s.run(s.chat(app.Client, streamed)).Get("detail.reply"), "ring [PHONE] today")
			s.want("a bad limit", s.admin.Do("PUT", "/api/keys/"+app.id+"/model-limits", `{"monthlyBudget":-1}`).Status, 400)
		},
		"feedback is for one's own calls": func(s scene) {
			s.provider(standin.Says("ok"))
			app := s.key(`{}`)
			reply := s.chat(app.Client)
			feedback := fmt.Sprintf(`{"runId":%q,"helpful":false,"comment":"ask asha@example.com"}`, reply.Header.Get("X-Sahayak-Run-Id"))
			s.wantError(s.key(`{}`).Do("POST", "/v1/feedback", feedback), 404, "not_found")
			app.Do("POST", "/v1/feedback", feedback).OK()
			s.want("rating", s.run(reply).Get("rating"), `{"helpful":false,"comment":"ask [EMAIL]"}`)
		},
		"prompts have versions, and variables that stay text": func(s scene) {
			p, app := s.provider(standin.Says("ok")), s.key(`{}`)
			for _, content := range []string{"Greet {{name}}.", "Greet {{ name }} in {{language}}."} {
				s.admin.Do("POST", "/api/prompts", fmt.Sprintf(`{"name":"greet","model":%q,"messages":[{"role":"system","content":%q}]}`, s.model, content)).OK()
			}
			s.want("list", get(app.Do("GET", "/v1/prompts", nil), "data.0.[version,variables]"), `[2,["language","name"]]`)
			s.want("versions", get(s.admin.Do("GET", "/api/prompts/greet/versions", nil), "items.#.version"), "[1,2]")
			s.wantError(app.Do("POST", "/v1/prompts/render", `{"id":"greet","variables":{"name":"A"}}`), 400, "invalid")
			s.want("without an id", get(app.Do("POST", "/v1/prompts/render", `{"name":"greet"}`), "error.param"), "id")
			reply := s.chat(app.Client, `"prompt":{"id":"greet","variables":{"name":"\"{{language}}\"","language":"Hindi"}}`).OK()
			s.want("sent", p.Last().Get("[messages.#.content,prompt]"), `[["Greet \"{{language}}\" in Hindi.","Hello"]]`)
			s.want("logged", s.run(reply).Get("detail.prompt"), "greet@2")
			app.Do("POST", "/v1/chat/completions", `{"prompt":{"id":"greet","version":1,"variables":{"name":"Asha"}}}`).OK()
			s.want("alone", p.Last().Get("messages.#.content"), `["Greet Asha."]`)
			s.admin.Do("DELETE", "/api/prompts/greet", nil).OK()
			s.wantError(s.chat(app.Client, `"prompt":{"id":"greet"}`), 404, "not_found")
		},
	})
}

func TestBudgetAndUsageOutliveARestart(t *testing.T) {
	s := newScene(t, apptest.Start(t))
	s.server.SetTime(time.Date(2030, 5, 20, 9, 30, 0, 0, time.UTC))
	p, app := s.provider(standin.Says("ok"), `"region":"in"`), s.key(`{"monthlyBudget":0.05}`)
	for _, useCase := range []string{"mail", "search", "search"} {
		s.chat(app.With("X-Sahayak-Use-Case", useCase)).OK()
	}
	s.wantError(s.chat(app.Client), 429, "insufficient_quota")
	s.server.Restart()
	s.wantError(s.chat(app.Client), 429, "insufficient_quota")
	s.want("usage", get(s.admin.Do("GET", "/api/usage?groupBy=day,useCase,region&provider="+p.name, nil), "items.#.[time,useCase,region,calls,inputTokens,cost]"),
		`[["2030-05-20T00:00:00Z","mail","in",1,10,0.02],["2030-05-20T00:00:00Z","search","in",2,20,0.04]]`)

	s.server.SetTime(time.Date(2030, 6, 1, 0, 0, 1, 0, time.UTC))
	s.chat(app.Client).OK()
	s.want("the stored credential", p.Last().Header.Get("Authorization"), "Bearer "+providerKey)
	s.want("calls in May", get(s.admin.Do("GET", "/api/usage?from=2030-05-01&to=2030-05-31", nil), "total.[calls,failures]"), "[5,2]")
}
