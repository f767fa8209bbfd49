package api_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"sahayak/internal/app/apptest"
	"sahayak/internal/pipeline"
	"sahayak/internal/ticket"
)

const (
	get    = http.MethodGet
	post   = http.MethodPost
	put    = http.MethodPut
	remove = http.MethodDelete

	askForPerson = "I want to talk to a human agent"
	askForPolicy = "What is your return policy?"
)

// start gives a parallel test its own installation, and the admin's client.
func start(t *testing.T) (*apptest.Server, apptest.Client) {
	t.Helper()
	t.Parallel()
	server := apptest.Start(t)
	return server, server.Admin(t)
}

// wantProblem checks an error's status, its shape, and that its message has cause in it.
func wantProblem(t *testing.T, r apptest.Response, status int, cause string) {
	t.Helper()
	var body struct {
		Success *bool
		Error   struct{ Code, Message string }
	}
	err := json.Unmarshal([]byte(r.Body), &body)
	shaped := err == nil && body.Success != nil && !*body.Success && body.Error.Code != "" &&
		strings.HasPrefix(r.Header.Get("Content-Type"), "application/json")
	if !shaped || r.Status != status || !strings.Contains(body.Error.Message, cause) {
		t.Errorf("got %d %.300s, want %d about %q", r.Status, r.Body, status, cause)
	}
}

var wantIn, wantNotIn = apptest.WantIn, apptest.WantNotIn

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	apptest.Want(t, what, got, wanted)
}

// newKey returns a client with a key that is made from a JSON body.
func newKey(admin apptest.Client, body string) apptest.Client {
	return admin.WithKey(apptest.Decode[struct{ Key string }](admin.Do(post, "/api/keys", body)).Key)
}

func send(c apptest.Client, request pipeline.Request) pipeline.Response {
	return apptest.Decode[pipeline.Response](c.Do(post, "/api/run", request))
}

func tickets(c apptest.Client, query string) []ticket.Ticket {
	return apptest.Items[ticket.Ticket](c.Do(get, "/api/tickets?"+query, nil))
}

// walk follows a list's cursors to its end. path has a query already.
func walk[T any](c apptest.Client, path string) (all []T) {
	for cursor := ""; ; {
		page := apptest.Decode[struct {
			Items      []T
			NextCursor string
		}](c.Do(get, path+"&cursor="+cursor, nil))
		if all, cursor = append(all, page.Items...), page.NextCursor; cursor == "" {
			return all
		}
	}
}

func atOnce[T any](n int, do func(int) T) []T {
	results := make([]T, n)
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() { results[i] = do(i) })
	}
	group.Wait()
	return results
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never happened:", what)
		}
	}
}

// databaseBytes returns all that the database holds.
func databaseBytes(t *testing.T, server *apptest.Server) string {
	t.Helper()
	return server.Stored(t)
}

// backend stands in for a store's own server, and keeps what it is sent.
type backend struct {
	URL string

	mu     sync.Mutex
	calls  []call
	answer http.HandlerFunc
}

type call struct {
	URI    string
	Header http.Header
	Body   []byte
}

func newBackend(t *testing.T, status int, body string) *backend {
	b := &backend{}
	b.answerWith(status, body)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sent, _ := io.ReadAll(r.Body)
		b.mu.Lock()
		b.calls = append(b.calls, call{r.RequestURI, r.Header, sent})
		answer := b.answer
		b.mu.Unlock()
		answer(w, r)
	}))
	t.Cleanup(server.Close)
	b.URL = server.URL
	return b
}

func (b *backend) handleWith(answer http.HandlerFunc) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.answer = answer
}

func (b *backend) answerWith(status int, body string) {
	b.handleWith(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	})
}

func (b *backend) received() []call {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.calls
}
