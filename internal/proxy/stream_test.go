package proxy_test

import (
	"bufio"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"sahayak/internal/llm/standin"
)

const overloaded = `{"error":{"message":"overloaded","type":"server_error"}}`

func TestStreams(t *testing.T) {
	scenes(t, map[string]func(scene){
		"a whole stream is costed, with no usage chunk unless one is asked for": func(s scene) {
			s.provider(standin.Says("one two three"))
			reply := s.chat(s.admin, streamed).OK()
			s.want("text", said(reply), "one two three")
			s.want("last events", events(reply)[4:], []string{standin.Finish, standin.Done})
			s.want("cost", s.run(reply).Get("detail.cost"), 0.02)
		},
		"a cut stream ends in an error, and is neither cached nor taken over": func(s scene) {
			first, second := s.provider(nil), s.provider(standin.Says("other"))
			app := s.key(`{"cacheSeconds":60}`)
			half := []string{standin.Opening, standin.Chunk("half")}
			for name, cut := range map[string]standin.Behaviour{
				"closed":   standin.Streams(half...),
				"reported": standin.Streams(half[0], half[1], overloaded, standin.Done),
				"bare":     standin.Streams(half[0], half[1], `{"object":"error","message":"out of memory"}`, standin.Done),
				"broken": func(w http.ResponseWriter, r standin.Request) {
					standin.Streams(half...)(w, r)
					panic(http.ErrAbortHandler)
				},
			} {
				first.Behave(cut)
				s.admin.Do("PUT", "/api/providers/"+first.id, `{}`).OK() // forgets its health
				reply := s.chat(app.Client, streamed).OK()
				all := events(reply)
				s.want(name+": ends in an error", gjson.Get(all[len(all)-1], "error.message").Exists(), true)
				s.wantAbsent(reply.Body, standin.Done)
				s.want(name+": cache", reply.Header.Get("X-Sahayak-Cache"), "miss")
				s.want(name+": run", s.run(reply).Get("detail.[status,estimated]"), "[502,true]")
			}
			s.want("calls to the second", len(second.Requests()), 0)
		},
		"a stream that falls silent ends in an error": func(s scene) {
			s.provider(standin.Stalls(standin.Chunk("half")), `"timeoutSeconds":1`)
			s.want("code", gjson.Get(events(s.chat(s.admin, streamed).OK())[1], "error.code"), "provider_timeout")
		},
		"an error inside a 200 stream, before content, falls back": func(s scene) {
			s.provider(standin.Streams(strings.Replace(standin.Opening, "c1", "lost", 1), overloaded))
			second := s.provider(standin.Says("saved"))
			reply := s.chat(s.admin, streamed).OK()
			s.want("text", said(reply), "saved")
			s.want("provider", reply.Header.Get("X-Sahayak-Provider"), second.name)
			s.wantAbsent(reply.Body, "lost", "overloaded")
		},
		"no status or event is sent until content exists": func(s scene) {
			p := s.provider(nil)
			for _, empty := range [][]string{{standin.Opening, overloaded}, {standin.Opening}, {standin.Opening, standin.Done}, {"<html>"}} {
				p.Behave(standin.Streams(empty...))
				reply := s.chat(s.admin, streamed)
				s.want("status", reply.Status, 502)
				s.want("type", reply.Header.Get("Content-Type"), "application/json")
			}
		},
		"routing limits hold when a stream falls back": func(s scene) {
			failing := s.provider(standin.Streams(standin.Opening, overloaded), `"region":"in"`)
			abroad := s.provider(standin.Says("abroad"), `"region":"us"`)
			s.want("by residency", s.chat(s.key(`{"residency":["in"]}`).Client, streamed).Status, 502)
			s.want("by header", s.chat(s.admin.With("X-Sahayak-Residency", "IN"), streamed).Status, 502)
			s.want("by provider", s.chat(s.key(`{"providers":["`+failing.name+`"]}`).Client, streamed).Status, 502)
			s.want("calls abroad", len(abroad.Requests()), 0)
		},
		"a client that hangs up is still costed": func(s scene) {
			p, app := s.provider(standin.Stalls(standin.Chunk("the first words of it"))), s.key(`{}`)
			request, _ := http.NewRequestWithContext(s.Context(), http.MethodPost, s.server.URL+"/v1/chat/completions", strings.NewReader(s.body(streamed)))
			request.Header.Set("Authorization", "Bearer "+app.secret)
			response, err := http.DefaultClient.Do(request)
			if err != nil {
				s.Fatal(err)
			}
			line, _ := bufio.NewReader(response.Body).ReadString('\n')
			s.want("content comes while the stream is open", strings.Contains(line, "first words"), true)
			response.Body.Close()
			<-p.Last().Gone

			var total gjson.Result
			for deadline := time.Now().Add(10 * time.Second); total.Get("calls").Int() == 0 && time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
				total = get(s.admin.Do("GET", "/api/usage?key="+app.id, nil), "total")
			}
			s.want("output tokens", total.Get("outputTokens"), 6)
			s.want("costed", total.Get("cost").Num > 0, true)
			s.want("failures held against the provider", get(s.admin.Do("GET", "/api/providers/"+p.id, nil), "health.consecutiveFailures"), 0)
		},
		"a cached stream carries a usage chunk": func(s scene) {
			p, app := s.provider(standin.Says("one two")), s.key(`{"cacheSeconds":60}`)
			const withUsage = `"stream_options":{"include_usage":true}`
			first, second := s.chat(app.Client, streamed, withUsage), s.chat(app.Client, streamed, withUsage)
			s.want("cache", second.Header.Get("X-Sahayak-Cache"), "hit")
			s.want("body", second.Body, first.Body)
			s.want("usage", gjson.Get(events(second)[4], "usage"), standin.Usage)
			s.want("calls", len(p.Requests()), 1)
		},
		"tool calls without an index get one, and keep their unknown fields": func(s scene) {
			const call = `{"choices":[{"delta":{"tool_calls":[{"id":"a","function":{"name":"f","arguments":"{}"},"extra_content":{"k":1}}]}}]}`
			s.provider(standin.Streams(call, call, standin.Finish, standin.Done))
			all := events(s.chat(s.admin, streamed).OK())
			s.want("second call", gjson.Get(all[1], "choices.0.delta.tool_calls.0.[index,extra_content.k]"), "[1,1]")
			s.want("finish", gjson.Get(all[2], "choices.0.finish_reason"), "tool_calls")
		},
	})
}
