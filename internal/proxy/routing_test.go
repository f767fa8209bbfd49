package proxy_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"sahayak/internal/llm/standin"
)

func TestRouting(t *testing.T) {
	scenes(t, map[string]func(scene){
		"a body passes through untouched, and its run holds only metadata": func(s scene) {
			p, app := s.provider(standin.Says("Namaste"), `"region":"in"`), s.key(`{}`)
			const unknown = `"novel":{"big":12345678901234567890, "tag":"<b>"}`
			reply := s.chat(app.With("X-Sahayak-Use-Case", "search"), unknown).OK()
			s.want("sent", p.Last().Body, s.body(unknown))
			s.want("credential", p.Last().Header.Get("Authorization"), "Bearer "+providerKey)
			s.want("cache", reply.Header.Get("X-Sahayak-Cache"), "bypass")
			run := s.run(reply)
			s.want("fields", run.Get("@keys"), `["runId","kind","createdAt","principal","detail"]`)
			s.want("run", run.Get("[kind,principal,detail.useCase,detail.region,detail.inputTokens]"), fmt.Sprintf(`["model",%q,"search","in",10]`, app.id))
			s.wantAbsent(run.Raw, "Hello", "Namaste")
			s.want("among chats", get(s.admin.Do("GET", "/api/logs?kind=chat", nil), "items.#"), 0)
			s.want("messages in the overview", get(s.admin.Do("GET", "/api/overview", nil), "messages"), 0)
			s.want("among model runs", strings.Contains(s.admin.Do("GET", "/api/logs?kind=model", nil).Body, run.Get("runId").Str), true)
		},
		"every failure of a provider falls back": func(s scene) {
			first, second := s.provider(nil), s.provider(standin.Says("saved"))
			for i, failure := range []standin.Behaviour{
				standin.Replies(500, overloaded), standin.Replies(529, ""), standin.Replies(429, overloaded), standin.Replies(401, ""),
				standin.Replies(404, ""), standin.Replies(302, ""), standin.Replies(200, overloaded), standin.Replies(200, `{"choices":[`),
				standin.Replies(200, `{"choices":[]}`), standin.Replies(200, `{"choices":[{}]}`),
				standin.Replies(200, `{"choices":[{"message":{"content":"half"},"finish_reason":"error"}]}`),
				func(http.ResponseWriter, standin.Request) { panic(http.ErrAbortHandler) },
			} {
				first.Behave(failure)
				s.admin.Do("PUT", "/api/providers/"+first.id, `{}`).OK() // forgets its health
				s.want(fmt.Sprint("failure ", i), s.run(s.chat(s.admin).OK()).Get("detail.[failedAttempts.0.provider,provider]"),
					fmt.Sprintf("[%q,%q]", first.name, second.name))
			}
		},
		"a bad request is returned, and not tried elsewhere": func(s scene) {
			s.provider(standin.Replies(400, `{"error":{"message":"Hello is too long","code":"context_length_exceeded"}}`))
			second := s.provider(standin.Says("no"))
			reply := s.chat(s.admin)
			s.wantError(reply, 400, "context_length_exceeded")
			s.wantAbsent(s.run(reply).Raw, "Hello")
			s.want("calls", len(second.Requests()), 0)
		},
		"a provider's own words reach the caller, and not the log": func(s scene) {
			const repeats = `{"error":{"message":"cannot do Hello","type":"overloaded_error"}}`
			p := s.provider(nil)
			for _, failure := range []standin.Behaviour{
				standin.Replies(500, repeats), standin.Replies(429, repeats), standin.Streams(standin.Chunk("half"), repeats),
			} {
				p.Behave(failure)
				reply := s.chat(s.admin, streamed)
				s.want("the caller is told", strings.Contains(reply.Body, "cannot do Hello"), true)
				s.want("the log has the code", strings.HasSuffix(s.run(reply).Get("detail.error").Str, "it reported overloaded_error"), true)
				s.wantAbsent(s.run(reply).Raw+s.admin.Do("GET", "/api/providers/"+p.id, nil).Body, "Hello")
			}
		},
		"a provider that keeps failing rests": func(s scene) {
			first := s.provider(standin.Replies(500, ""))
			s.provider(standin.Says("saved"))
			for range 6 {
				s.chat(s.admin).OK()
			}
			s.want("calls", len(first.Requests()), 3)
			s.want("health", get(s.admin.Do("GET", "/api/providers/"+first.id, nil), "health.state"), "resting")
		},
		"a provider's 429 tells when, or whether, to retry": func(s scene) {
			p := s.provider(func(w http.ResponseWriter, r standin.Request) {
				w.Header().Set("Retry-After", "7")
				standin.Replies(429, overloaded)(w, r)
			})
			s.want("Retry-After", s.chat(s.admin).Header.Get("Retry-After"), 7)
			p.Behave(standin.Replies(429, `{"error":{"details":{"error_code":"enforced_spend_limit_reached"}}}`))
			s.want("X-Should-Retry", s.chat(s.admin).Header.Get("X-Should-Retry"), false)
		},
		"strategies order the chain": func(s scene) {
			priced := func(id string, price int) string {
				return fmt.Sprintf(`"models":[{"id":%q,"aliases":[%q],"inputPrice":%d}]`, id, s.model, price)
			}
			cheap := s.provider(standin.Says("cheap"), priced("small", 1), `"priority":2`)
			s.provider(standin.Says("first"), priced("large", 9), `"priority":1,"weight":4`)
			by := func(strategy string) string { return said(s.chat(s.admin.With("X-Sahayak-Strategy", strategy)).OK()) }
			s.want("by priority", by("priority"), "first")
			s.want("by latency, the one not yet timed", by("latency"), "cheap")
			s.want("by cost", by("cost"), "cheap")
			s.want("its own model name", cheap.Last().Get("model"), "small")
			drawn := map[string]int{}
			for range 200 {
				drawn[by("weight")]++
			}
			if drawn["cheap"] < 10 || drawn["cheap"] > 80 {
				s.Errorf("weights of 4 and 1 drew %v", drawn)
			}
		},
		"headers narrow a key's limits, and never widen them": func(s scene) {
			abroad, home := s.provider(standin.Says("abroad"), `"region":"us"`), s.provider(standin.Says("home"), `"region":"in"`)
			app := s.key(`{"residency":["in"]}`)
			s.want("reply", said(s.chat(app.Client)), "home")
			s.want("by name", said(s.chat(s.admin.With("X-Sahayak-Provider", home.name))), "home")
			s.wantError(s.chat(app.With("X-Sahayak-Residency", "us")), 403, "residency_unavailable")
			s.wantError(s.chat(app.With("X-Sahayak-Provider", abroad.name)), 403, "residency_unavailable")
			s.wantError(s.chat(s.key(`{"providers":["`+home.id+`"]}`).With("X-Sahayak-Provider", abroad.name)), 403, "provider_not_allowed")
			s.want("calls abroad", len(abroad.Requests()), 0)
			s.want("models on the moon", get(s.key(`{"residency":["moon"]}`).Do("GET", "/v1/models", nil), "data"), "[]")
		},
		"errors show no secret": func(s scene) {
			p := s.provider(nil)
			s.admin.Do("PUT", "/api/providers/"+p.id, fmt.Sprintf(`{"baseUrl":"%s/path-token","apiKey":%q}`, p.URL, providerKey)).OK()
			for _, status := range []int{400, 401, 404, 500} {
				p.Behave(func(w http.ResponseWriter, r standin.Request) {
					standin.Replies(status, fmt.Sprintf(`{"error":{"message":"%s at %s"}}`, r.Header.Get("Authorization"), r.Path))(w, r)
				})
				reply := s.chat(s.admin)
				s.wantAbsent(reply.Body+s.run(reply).Raw+get(s.admin.Do("GET", "/api/providers/"+p.id, nil), "health").Raw, providerKey, "path-token")
			}
		},
		"bad requests fail in OpenAI's shape": func(s scene) {
			p := s.provider(standin.Says("no"))
			for _, body := range []string{
				``, `[]`, `{"model":`, `{"messages":[{}]}`, `{"model":"m"}`, `{"model":"m","messages":[]}`, strings.Repeat("[", 1<<20),
				s.body(`"model":"other"`), s.body(`"Model":"other"`), s.body(`"stream":"yes"`),
			} {
				s.wantError(s.admin.Do("POST", "/v1/chat/completions", body), 400, "invalid")
			}
			s.wantError(s.admin.Do("POST", "/v1/embeddings", `{"model":"m"}`), 400, "invalid")
			s.wantError(s.admin.Do("POST", "/v1/embeddings", `{"model":"none","input":"x"}`), 404, "model_not_found")
			s.wantError(s.chat(s.admin.With("X-Sahayak-Strategy", "luck")), 400, "invalid")
			s.wantError(s.admin.Do("GET", "/v1/assistants", nil), 404, "unknown_url")
			s.wantError(s.chat(s.server.Public(s)), 401, "unauthorized")
			s.wantError(s.chat(s.admin.WithKey(get(s.admin.Do("POST", "/api/keys", `{"name":"chat"}`), "key").Str)), 403, "forbidden")
			s.want("calls", len(p.Requests()), 0)
		},
	})
}
