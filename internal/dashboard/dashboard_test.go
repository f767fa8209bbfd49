package dashboard_test

import (
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"

	"sahayak/internal/dashboard"
	"sahayak/web"
)

// mounted returns a function that gets a path from the dashboard, with an optional header.
func mounted(t *testing.T) func(path, header, value string) *httptest.ResponseRecorder {
	t.Helper()
	gin.SetMode(gin.ReleaseMode)
	engine := gin.New()
	if err := dashboard.Mount(engine); err != nil {
		t.Fatal(err)
	}
	return func(path, header, value string) *httptest.ResponseRecorder {
		request, response := httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil), httptest.NewRecorder()
		if header != "" {
			request.Header.Set(header, value)
		}
		engine.ServeHTTP(response, request)
		return response
	}
}

func TestWhatIsServed(t *testing.T) {
	get := mounted(t)
	for path, wantType := range map[string]string{
		"/":                          "text/html",
		"/setup":                     "text/html",
		"/knowledge?q=refund":        "text/html",
		"/agents/demo/intents":       "text/html",
		"/assets/dashboard/main.js":  "javascript",
		"/assets/shared/tokens.css":  "text/css",
		"/assets/shared/logo.svg":    "image/svg+xml",
		"/assets/dashboard/":         "",
		"/assets/package.json":       "",
		"/assets/dashboard/../go.js": "",
		"/api/agents":                "",
	} {
		response := get(path, "", "")
		if wantType == "" {
			if response.Code != http.StatusNotFound {
				t.Errorf("%s: status %d, want 404", path, response.Code)
			}
			continue
		}
		if got := response.Header().Get("Content-Type"); response.Code != http.StatusOK || !strings.Contains(got, wantType) {
			t.Errorf("%s: status %d and type %q, want 200 and %s", path, response.Code, got, wantType)
		}
		policy := response.Header().Get("Content-Security-Policy")
		if !strings.Contains(policy, "default-src 'none'") || !strings.Contains(policy, "require-trusted-types-for") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: the content policy %q is not strict", path, policy)
		}
	}
}

func TestAssetsAreRevalidatedAndCompressed(t *testing.T) {
	const path = "/assets/dashboard/main.js"
	get := mounted(t)
	if status := get(path, "If-None-Match", get(path, "", "").Header().Get("ETag")).Code; status != http.StatusNotModified {
		t.Errorf("with its own tag: status %d, want 304", status)
	}
	if status := get(path, "If-None-Match", get("/", "", "").Header().Get("ETag")).Code; status != http.StatusOK {
		t.Errorf("with another file's tag: status %d, want 200", status)
	}

	unpacked, err := gzip.NewReader(get(path, "Accept-Encoding", "gzip, br").Body)
	if err != nil {
		t.Fatal(err)
	}
	got, _ := io.ReadAll(unpacked)
	want, err := fs.ReadFile(web.Files, "dashboard/main.js")
	if err != nil || string(got) != string(want) {
		t.Errorf("the compressed file differs from the embedded one (%v)", err)
	}
}
