package mcp_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/upstream"
)

// program returns the path of one that testdata/programs installs.
func program(t *testing.T, name string) string {
	path, err := filepath.Abs(filepath.Join("testdata/programs/node_modules/.bin", name))
	check(t, err)
	var major int
	version, _ := exec.Command("node", "--version").Output()
	_, _ = fmt.Sscanf(string(version), "v%d", &major)
	if _, err := os.Stat(path); err != nil || major < 22 {
		const missing = " is missing: put Node.js 22 on PATH, and run npm ci --prefix internal/mcp/testdata/programs"
		if os.Getenv("CI") == "true" {
			t.Fatal(name + missing)
		}
		t.Skip(name + missing)
	}
	return path
}

func TestTheInspectorReachesTheFilesystemServer(t *testing.T) {
	t.Parallel()
	inspector, folder := program(t, "mcp-inspector"), t.TempDir()
	notes, reply := filepath.Join(folder, "notes.txt"), filepath.Join(folder, "reply.txt")
	check(t, os.WriteFile(notes, []byte("Returns take a week."), 0o600))
	g := start(t, fmt.Sprintf(`"files":{"command":%q,"args":[%q],"agentId":"demo"}`, program(t, "mcp-server-filesystem"), folder))
	g.categorize("files", "read_text_file", "read_only")
	g.categorize("files", "write_file", "external_side_effect")
	g.categorize("files", "move_file", "destructive")
	k := g.newKey("")
	call := func(tool string, arguments ...string) string {
		cmd := exec.CommandContext(t.Context(), inspector, "--cli", g.URL+"/mcp", "--transport", "http", "--header", "Authorization: Bearer "+k.Key,
			"--method", "tools/call", "--tool-name", tool, "--tool-arg")
		cmd.Args, cmd.Env = append(cmd.Args, arguments...), []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}
		output, _ := cmd.CombinedOutput() // it also fails for a result that is an error
		return string(output)
	}
	files := func() string {
		found, err := filepath.Glob(filepath.Join(folder, "*"))
		check(t, err)
		return strings.Join(found, " ")
	}

	apptest.WantIn(t, call("files_read_text_file", "path="+notes), "Returns take a week.")
	apptest.WantIn(t, call("files_move_file", "source="+notes, "destination="+reply), "Blocked: destructive")
	apptest.WantIn(t, call("files_write_file", "path="+reply, "content=Done."), "Waiting for approval")
	apptest.Want(t, "the folder", files(), notes)
	g.decide("approve")
	written, err := os.ReadFile(reply)
	check(t, err)
	apptest.Want(t, "the file", string(written), "Done.")
	check(t, os.Remove(reply))
	apptest.WantIn(t, call("files_write_file", "path="+reply, "content=Done."), "Successfully wrote")
	apptest.Want(t, "the folder after collecting the result", files(), notes)
}

// unsupported matches the scenarios that docs/mcp.md lists as failing, with the reasons.
var unsupported = regexp.MustCompile(`^(prompts-|resources-|completion-|caching|input-required-result-non-tool-|tasks-|http-custom-header-)`)

func TestConformance(t *testing.T) {
	t.Parallel()
	suite, server := program(t, "conformance"), filepath.Join(t.TempDir(), "everything-server")
	if output, err := exec.Command("go", "build", "-o", server, "github.com/modelcontextprotocol/go-sdk/conformance/everything-server").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	g := start(t, fmt.Sprintf(`"all":{"command":%q,"agentId":"demo","unprefixed":true}`, server))
	for _, offer := range apptest.Items[upstream.Offer](g.Do(get, "/api/upstreams/all/tools", nil)) {
		g.categorize("all", offer.Tool, "read_only")
	}
	g.Do(put, "/api/policy", `{"limits":{"samplingTokens":1000}}`).OK()

	// The suite cannot send a key, so a proxy adds one.
	target, err := url.Parse(g.URL)
	check(t, err)
	k := g.newKey("")
	proxy := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		r.Out.Host = r.In.Host
		r.Out.Header.Set("Authorization", "Bearer "+k.Key)
	}}
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).EnableFullDuplex() // or an early reply could be cut off
		proxy.ServeHTTP(w, r)
	}))
	defer front.Close()

	for _, revision := range revisions {
		cmd := exec.CommandContext(t.Context(), suite, "server", "--url", front.URL+"/mcp", "--requirements", revision)
		cmd.Dir = t.TempDir()
		output, _ := cmd.CombinedOutput() // it fails if any scenario does
		_, summary, _ := strings.Cut(string(output), "=== SUMMARY ===")
		t.Log(revision, summary)
		apptest.WantIn(t, summary, "✓ tools-list:", "✓ tools-call-with-progress:")
		if revision == current {
			apptest.WantIn(t, summary, "caching: 4 passed, 3 failed") // the three are lists of prompts and resources
		}
		for _, failed := range regexp.MustCompile(`(?m)^✗ ([\w-]+)`).FindAllStringSubmatch(summary, -1) {
			if !unsupported.MatchString(failed[1]) {
				t.Errorf("%s: %s fails", revision, failed[1])
			}
		}
	}
}
