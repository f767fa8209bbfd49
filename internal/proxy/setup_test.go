package proxy_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"sahayak/internal/app/apptest"
	"sahayak/internal/ident"
	"sahayak/internal/llm/standin"
)

const providerKey = "sk-provider-secret-0123456789"

// scene is one test's own providers and keys on a shared server. Its model's
// name keeps it apart from the others.
type scene struct {
	*testing.T
	server *apptest.Server
	admin  apptest.Client
	model  string
}

// scenes runs each test in a scene of its own.
func scenes(t *testing.T, tests map[string]func(scene)) {
	server := apptest.Start(t)
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(newScene(t, server))
		})
	}
}

func newScene(t *testing.T, server *apptest.Server) scene {
	return scene{t, server, server.Admin(t), ident.Random("model")}
}

type provider struct {
	*standin.Server
	id, name string
}

// provider adds one whose answers cost $0.02, unless the JSON fields say otherwise.
func (s scene) provider(behaviour standin.Behaviour, fields ...string) provider {
	s.Helper()
	p := provider{Server: standin.Start(s, behaviour), name: ident.Random("p")}
	body := fmt.Sprintf(`{"name":%q,"kind":"openai","baseUrl":%q,"apiKey":%q,"models":[{"id":%q,"inputPrice":1000,"outputPrice":2000}]`,
		p.name, p.URL, providerKey, s.model)
	p.id = get(s.admin.Do("POST", "/api/providers", strings.Join(append([]string{body}, fields...), ",")+"}").OK(), "id").Str
	return p
}

type key struct {
	apptest.Client
	id, secret string
}

func (s scene) key(limits string) key {
	s.Helper()
	made := s.admin.Do("POST", "/api/keys", `{"name":"app","scopes":["models"],"modelLimits":`+limits+`}`).OK()
	secret := get(made, "key").Str
	return key{s.server.Public(s).WithKey(secret), get(made, "id").Str, secret}
}

func (s scene) body(fields ...string) string {
	return strings.Join(append([]string{fmt.Sprintf(`{"model":%q,"messages":[{"role":"user","content":"Hello"}]`, s.model)}, fields...), ",") + "}"
}

func (s scene) chat(c apptest.Client, fields ...string) apptest.Response {
	s.Helper()
	return c.Do(http.MethodPost, "/v1/chat/completions", s.body(fields...))
}

const streamed = `"stream":true`

// run returns the log's entry for a reply.
func (s scene) run(r apptest.Response) gjson.Result {
	s.Helper()
	return gjson.Parse(s.admin.Do("GET", "/api/logs/"+r.Header.Get("X-Sahayak-Run-Id"), nil).OK().Body)
}

func get(r apptest.Response, path string) gjson.Result { return gjson.Get(r.Body, path) }

// events returns the data of a stream's events.
func events(r apptest.Response) (data []string) {
	for event := range strings.SplitSeq(strings.TrimSpace(r.Body), "\n\n") {
		data = append(data, strings.TrimPrefix(event, "data: "))
	}
	return data
}

// said returns the text of a reply, streamed or not.
func said(r apptest.Response) string {
	var text strings.Builder
	for _, data := range events(r) {
		text.WriteString(gjson.Get(data, "choices.0.delta.content").Str + gjson.Get(data, "choices.0.message.content").Str)
	}
	return text.String()
}

func (s scene) want(what string, got, want any) {
	s.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		s.Errorf("%s = %v, want %v", what, got, want)
	}
}

func (s scene) wantError(r apptest.Response, status int, code string) {
	s.Helper()
	if r.Status != status || get(r, "error.code").Str != code || get(r, "error.type").Str == "" || get(r, "error.message").Str == "" {
		s.Errorf("got %d %s, want %d with the code %s", r.Status, r.Body, status, code)
	}
}

func (s scene) wantAbsent(text string, secrets ...string) {
	s.Helper()
	for _, secret := range secrets {
		if strings.Contains(text, secret) {
			s.Errorf("%q shows in %s", secret, text)
		}
	}
}
