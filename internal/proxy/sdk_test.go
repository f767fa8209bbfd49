package proxy_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/llm/standin"
)

func TestOfficialClient(t *testing.T) {
	const dir = "testdata/sdk"
	if _, err := os.Stat(dir + "/node_modules/openai"); err != nil {
		stop := t.Skip
		if os.Getenv("CI") == "true" {
			stop = t.Fatal
		}
		stop("the openai package is missing: run npm ci in internal/proxy/" + dir)
	}
	s := newScene(t, apptest.Start(t))
	serving := func(model string) string { return fmt.Sprintf(`"models":[{"id":%q}]`, model) }
	s.provider(standin.Says("one two three"), serving("plain"))
	s.provider(callsTools, anthropic, serving("claude"))
	s.provider(standin.Streams(standin.Opening, standin.Chunk("half")), serving("cut"))
	s.provider(func(w http.ResponseWriter, r standin.Request) {
		s.want("the client's own encoding", r.Get("encoding_format"), "base64")
		standin.Replies(200, `{"object":"list","data":[{"index":0,"embedding":"AACAPwAAAD8="}],"usage":{"prompt_tokens":1,"total_tokens":1}}`)(w, r)
	}, serving("vectors"))

	check := exec.CommandContext(t.Context(), "node", dir+"/check.js")
	check.Env = append(os.Environ(), "OPENAI_BASE_URL="+s.server.URL+"/v1", "OPENAI_API_KEY="+s.key(`{}`).secret)
	if output, err := check.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
