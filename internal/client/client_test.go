package client

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"sahayak/internal/fault"
)

func serve(t *testing.T, handler http.HandlerFunc) (*Client, *httptest.Server) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	c, err := New(server.URL+"/", "the-key")
	if err != nil {
		t.Fatal(err)
	}
	return c, server
}

func TestWhatIsNotSahayakIsSaidPlainly(t *testing.T) {
	for cause, handler := range map[string]http.HandlerFunc{
		"a proxy, answered 502 Bad Gateway": func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "<html>oops</html>", http.StatusBadGateway)
		},
		"a proxy, answered 200": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Sign in</html>") },
		"not the JSON":          func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "ok") },
		"redirects to":          func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/login", http.StatusFound) },
		"connection refused":    nil,
	} {
		c, server := serve(t, handler)
		if handler == nil {
			server.Close()
		}
		_, err := Send[struct{ ID string }](t.Context(), c, http.MethodPost, "/api/agents", nil)
		if !errors.Is(err, ErrNoServer) || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "<html>") {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}

func TestARateLimitIsWaitedOutButASpentBudgetIsNot(t *testing.T) {
	var calls atomic.Int64
	c, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/rate" {
			if calls.Add(1) > 1 {
				_, _ = io.Copy(w, r.Body)
				return
			}
			w.Header().Set("Retry-After", "1")
		}
		http.Error(w, `{"error":{"code":"insufficient_quota","message":"too much"}}`, http.StatusTooManyRequests)
	})
	if echo, err := Send[string](t.Context(), c, http.MethodPost, "/rate", "again"); err != nil || echo != "again" {
		t.Error(echo, err)
	}
	if _, err := Get[Nothing](t.Context(), c, "/budget"); !Refused(err, fault.CodeRateLimited) || err.Error() != "too much" {
		t.Error(err)
	}
}

func TestValuesStayInTheirPlace(t *testing.T) {
	if got, want := Query(Path("/a/%s?x=1", "b/../c?"), "empty", "", "q", "d&e"), "/a/b%2F..%2Fc%3F?x=1&q=d%26e"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, bad := range [][2]string{{"localhost:1", ""}, {"https://me:hush@example.com", ""}, {"https://example.com", "hush\nmore"}} {
		if _, err := New(bad[0], bad[1]); err == nil || strings.Contains(err.Error(), "hush") {
			t.Errorf("%q: %v", bad, err)
		}
	}
}

func TestEvents(t *testing.T) {
	c, _ := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, ":\n\nid: 1\r\ndata: a\r\ndata:b\r\n\r\nevent: x\ndata: c\n\ndata: cut short\n")
	})
	var got []Event
	for event, err := range c.Events(t.Context(), Request{Path: "/"}) {
		if got = append(got, event); err != nil {
			t.Error(err)
		}
	}
	if want := []Event{{"1", "a\nb"}, {"1", "c"}}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzEvents(f *testing.F) {
	f.Add("id: 1\ndata: x\n\n:", "two\n lines")
	f.Fuzz(func(t *testing.T, noise, data string) {
		var last Event
		stream := noise + "\n\ndata: " + strings.ReplaceAll(data, "\n", "\ndata: ") + "\n\n"
		err := readEvents(strings.NewReader(stream), func() {}, func(e Event, _ error) bool { last = e; return true })
		if err == nil && !strings.Contains(data, "\r") && last.Data != data {
			t.Fatalf("got %q, want %q", last.Data, data)
		}
	})
}
