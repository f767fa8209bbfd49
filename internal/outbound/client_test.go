package outbound

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// host is a loopback server that counts its calls, and a client allowed to reach it.
type host struct {
	*Client
	url   string
	calls atomic.Int32
}

func serve(t *testing.T, handle func(w http.ResponseWriter, r *http.Request, call int)) *host {
	t.Helper()
	h := &host{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handle(w, r, int(h.calls.Add(1)))
	}))
	t.Cleanup(server.Close)
	client, err := New(Config{AllowHosts: []string{server.Listener.Addr().String()}})
	if err != nil {
		t.Fatal(err)
	}
	h.Client, h.url = client, server.URL
	return h
}

func TestRetries(t *testing.T) {
	throttled := func(r Response) (time.Duration, bool) { return time.Millisecond, string(r.Body) == "1" }
	for name, c := range map[string]struct {
		request          Request
		replies          []int
		retryAfter       string
		status, attempts int
	}{
		"recovers":          {Request{Retries: 3}, []int{503, 429, 200}, "", 200, 3},
		"gives up":          {Request{Retries: 1}, []int{500, 502}, "", 502, 2},
		"a 404 is final":    {Request{Retries: 3}, []int{404}, "", 404, 1},
		"plain POST":        {Request{Method: "POST", Retries: 3}, []int{503}, "", 503, 1},
		"keyed POST":        {Request{Method: "POST", Body: []byte("b"), Retries: 3, Idempotent: true}, []int{503, 201}, "", 201, 2},
		"throttled in 200":  {Request{Retries: 3, RetryIf: throttled}, []int{200, 200}, "", 200, 2},
		"short wait":        {Request{Retries: 3}, []int{429, 200}, "0.01", 200, 2},
		"wait past the end": {Request{Retries: 3}, []int{429}, "25", 429, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := serve(t, func(w http.ResponseWriter, r *http.Request, call int) {
				if body, _ := io.ReadAll(r.Body); string(body) != string(c.request.Body) {
					t.Errorf("call %d had the body %q", call, body)
				}
				w.Header().Set("Retry-After", c.retryAfter)
				w.WriteHeader(c.replies[call-1])
				fmt.Fprint(w, call)
			})
			ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
			defer cancel()
			request := c.request
			request.URL = h.url
			got, err := h.Do(ctx, request)
			if err != nil || got.Status != c.status || got.Attempts != c.attempts || string(got.Body) != fmt.Sprint(c.attempts) {
				t.Errorf("got %+v, %v; want status %d after %d attempts", got, err, c.status, c.attempts)
			}
		})
	}
}

func TestRetryAfter(t *testing.T) {
	now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for value, want := range map[string]time.Duration{
		"2": 2 * time.Second, "0.5": time.Second / 2, "1e30": time.Hour, "-1": 0, "NaN": 0, "soon": 0,
		"Thu, 01 Jan 2026 00:01:00 GMT": time.Minute, "Wed, 31 Dec 2025 00:00:00 GMT": 0,
	} {
		if got := RetryAfter(http.Header{"Retry-After": {value}}, now, time.Hour); got != want {
			t.Errorf("RetryAfter(%q) = %v, want %v", value, got, want)
		}
	}
}

func TestFailuresNameTheirCauseAndNoSecret(t *testing.T) {
	for name, c := range map[string]struct {
		handle   http.HandlerFunc
		timeout  time.Duration
		want     error
		attempts int
	}{
		"slow":     {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, 20 * time.Millisecond, context.DeadlineExceeded, 2},
		"hangs up": {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, 0, errHungUp, 2},
		"echoes the request": {func(w http.ResponseWriter, r *http.Request) {
			conn, _, _ := http.NewResponseController(w).Hijack()
			defer conn.Close()
			fmt.Fprintf(conn, "%s\r\n\r\n", r.URL)
		}, 0, errBadReply, 2},
		"unpacks too large": {func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
			defer packed.Close()
			_, _ = packed.Write(make([]byte, maxReplyBytes+1))
		}, 0, ErrTooLarge, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := serve(t, func(w http.ResponseWriter, r *http.Request, _ int) { c.handle(w, r) })
			url := strings.Replace(h.url, "//", "//secret:secret@", 1) + "/secret?key=secret"
			got, err := h.Do(t.Context(), Request{URL: url, Retries: 1, Timeout: c.timeout})
			if !errors.Is(err, c.want) || strings.Contains(err.Error(), "secret") || got.Attempts != c.attempts {
				t.Errorf("got %v after %d attempts, want %v after %d", err, got.Attempts, c.want, c.attempts)
			}
		})
	}
}

func TestBadRequestsAreNotSent(t *testing.T) {
	h := serve(t, func(http.ResponseWriter, *http.Request, int) {})
	for _, request := range []Request{
		{URL: h.url + "/%secret"},
		{URL: strings.Replace(h.url, "http", "ftp", 1) + "/secret"},
		{URL: "/secret"},
		{URL: h.url, Method: "GET secret"},
		{URL: h.url, Header: http.Header{"Authorization": {"secret\n"}}},
	} {
		if got, err := h.Do(t.Context(), request); err == nil || strings.Contains(err.Error(), "secret") || got.Attempts != 0 {
			t.Errorf("%+v: got %v after %d attempts", request, err, got.Attempts)
		}
	}
}

func TestLoopbackIsRefusedUnlessAllowed(t *testing.T) {
	h := serve(t, func(http.ResponseWriter, *http.Request, int) {})
	strict, _ := New(Config{})
	for range failuresToOpen + 1 {
		got, err := strict.Do(t.Context(), Request{URL: h.url, Retries: 2})
		if !errors.Is(err, ErrRefusedAddress) || !strings.Contains(err.Error(), "SAHAYAK_ALLOW_HOSTS") || got.Attempts != 1 {
			t.Fatalf("got %v after %d attempts", err, got.Attempts)
		}
	}
	reply, err := strict.HTTP().Get(h.url)
	if err == nil {
		reply.Body.Close()
	}
	if !errors.Is(err, ErrRefusedAddress) || h.calls.Load() != 0 {
		t.Errorf("HTTP() got %v, and the server %d calls", err, h.calls.Load())
	}
}

func TestOfflineRefusesEvenAnAllowedHost(t *testing.T) {
	h := serve(t, func(http.ResponseWriter, *http.Request, int) {})
	offline, _ := New(Config{AllowHosts: []string{"127.0.0.1"}, Offline: true})
	if got, err := offline.Do(t.Context(), Request{URL: h.url, Retries: 2}); !errors.Is(err, ErrRefusedAddress) || got.Attempts != 1 || h.calls.Load() != 0 {
		t.Errorf("got %v after %d attempts, and the server %d calls", err, got.Attempts, h.calls.Load())
	}
}

func TestRedirectsAreNotFollowed(t *testing.T) {
	h := serve(t, func(w http.ResponseWriter, r *http.Request, _ int) { http.Redirect(w, r, "/next", http.StatusFound) })
	got, err := h.Do(t.Context(), Request{URL: h.url})
	reply, streamErr := h.HTTP().Get(h.url)
	if err := errors.Join(err, streamErr); err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	if got.Status != http.StatusFound || reply.StatusCode != http.StatusFound || h.calls.Load() != 2 {
		t.Errorf("got %d and %d in %d calls", got.Status, reply.StatusCode, h.calls.Load())
	}
}

func TestAFailingHostIsSparedAndThenTriedAgain(t *testing.T) {
	for _, rest := range []time.Duration{time.Hour, time.Nanosecond} {
		h := serve(t, func(w http.ResponseWriter, _ *http.Request, call int) {
			if call <= failuresToOpen {
				w.WriteHeader(http.StatusBadGateway)
			}
		})
		h.breakers.coolDown = rest
		for range failuresToOpen {
			if got, err := h.Do(t.Context(), Request{URL: h.url}); err != nil || got.Status != http.StatusBadGateway {
				t.Fatalf("got %d, %v", got.Status, err)
			}
		}
		got, err := h.Do(t.Context(), Request{URL: h.url})
		if open := rest == time.Hour; errors.Is(err, ErrCircuitOpen) != open || (got.Status == http.StatusOK) == open {
			t.Errorf("with a cool-down of %v: got %d, %v", rest, got.Status, err)
		}
		if other := h.breakers.of("other").State().String(); other != "closed" {
			t.Errorf("another host's breaker is %s", other)
		}
	}
}
