package proxy_test

import (
	_ "embed"
	"fmt"
	"net/http"
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/llm/standin"
)

//go:embed testdata/openai.js
var clientCheck string

func TestOfficialClient(t *testing.T) {
	check := apptest.InWeb(t, "node", "--input-type=module", "--eval", clientCheck)
	s := newScene(t, apptest.Start(t))
	serving := func(model string) string { return fmt.Sprintf(`"models":[{"id":%q}]`, model) }
	s.provider(standin.Says("one two three"), serving("plain"))
	s.provider(callsTools, anthropic, serving("claude"))
	s.provider(standin.Streams(standin.Opening, standin.Chunk("half")), serving("cut"))
	s.provider(func(w http.ResponseWriter, r standin.Request) {
		s.want("the client's own encoding", r.Get("encoding_format"), "base64")
		standin.Replies(200, `{"object":"list","data":[{"index":0,"embedding":"AACAPwAAAD8="}],"usage":{"prompt_tokens":1,"total_tokens":1}}`)(w, r)
	}, serving("vectors"))

	check.Env = append(check.Env, "OPENAI_BASE_URL="+s.server.URL+"/v1", "OPENAI_API_KEY="+s.key(`{}`).secret)
	if output, err := check.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
