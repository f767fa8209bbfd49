package proxy_test

import (
	"fmt"
	"strings"
	"testing"

	"sahayak/internal/app"
	"sahayak/internal/app/apptest"
	"sahayak/internal/llm"
	"sahayak/internal/llm/standin"
)

func TestManagingProviders(t *testing.T) {
	s := newScene(t, apptest.Start(t))
	p := s.provider(standin.Says("OK"))
	path := "/api/providers/" + p.id

	shown := s.admin.Do("GET", path, nil).OK().Body
	s.admin.Do("PUT", path, shown).OK()
	s.want("test", get(s.admin.Do("POST", path+"/test", nil), "ok"), true)
	s.want("the key after sending back what was shown", p.Last().Header.Get("Authorization"), "Bearer "+providerKey)
	s.want("health", get(s.admin.Do("GET", path, nil), "health.state"), "healthy")
	s.wantAbsent(shown+s.admin.Do("GET", "/api/providers", nil).Body, providerKey)
	s.wantAbsent(s.server.Stored(t), providerKey)

	for body, field := range map[string]string{
		`{"baseUrl":"` + p.URL + `/elsewhere"}`:   "apiKey",
		`{"baseUrl":"` + p.URL + `?key=x"}`:       "baseUrl",
		`{"baseUrl":"api.example.com"}`:           "baseUrl",
		`{"models":[]}`:                           "models",
		`{"models":[{"id":"m","inputPrice":-1}]}`: "models[0]",
		`{"region":"in,us"}`:                      "region",
	} {
		s.want(body, get(s.admin.Do("PUT", path, body), "error.field"), field)
	}
	s.want("a key for the proxy managing", s.key(`{}`).Do("DELETE", path, nil).Status, 403)

	p.Behave(standin.Replies(401, ""))
	s.want("failed test", get(s.admin.Do("POST", path+"/test", nil), "error"), "provider "+p.name+": it refused the key, with status 401")
	s.admin.Do("PATCH", path, `{"disabled":true}`).OK()
	s.wantError(s.chat(s.admin), 404, "model_not_found")
	s.admin.Do("DELETE", path, nil).OK()
	s.want("deleted", s.admin.Do("GET", path, nil).Status, 404)

	const fromPreset = `{"preset":"ollama","models":[{"id":"m"}]}`
	s.want("preset", get(s.admin.Do("POST", "/api/providers", fromPreset), "[name,kind,region]"), `["ollama","openai","global"]`)
	s.want("the same name again", s.admin.Do("POST", "/api/providers", fromPreset).Status, 409)
}

func TestTwoVariablesAreEnough(t *testing.T) {
	variables := map[string]string{"OPENROUTER_API_KEY": providerKey, "OPENROUTER_MODEL": "vendor/small"}
	providers, err := llm.FromEnvironment(func(name string) string { return variables[name] })
	if err != nil {
		t.Fatal(err)
	}
	router := standin.Start(t, standin.Replies(200, `{"choices":[{"message":{"content":"ok"}}],"usage":{"prompt_tokens":1,"cost":0.25}}`))
	providers[0].BaseURL = router.URL
	s := newScene(t, apptest.Start(t, func(config *app.Config) { config.Providers = providers }))
	s.model = llm.Auto
	s.want("the cost that it reports", s.run(s.chat(s.admin).OK()).Get("detail.[model,cost]"), `["vendor/small",0.25]`)
	s.want("by id", get(s.admin.Do("GET", "/v1/models/vendor/small", nil), "owned_by"), "openrouter")
	s.want("deleting it", s.admin.Do("DELETE", "/api/providers/provider_openrouter", nil).Status, 409)
}

func TestPrivateAddressesNeedAllowing(t *testing.T) {
	s := newScene(t, apptest.Start(t, func(config *app.Config) { config.AllowHosts = nil }))
	p := s.provider(standin.Says("no"))
	reply := s.chat(s.admin)
	s.wantError(reply, 502, "provider_unreachable")
	s.want(fmt.Sprint("the setting is named in ", reply.Body), strings.Contains(reply.Body, "SAHAYAK_ALLOW_HOSTS"), true)
	s.want("calls", len(p.Requests()), 0)
}
