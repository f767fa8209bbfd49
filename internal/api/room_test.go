package api_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"sahayak/internal/app"
	"sahayak/internal/app/apptest"
)

// stall sends a request's head, and holds its body back until the connection is closed.
func stall(t *testing.T, server *apptest.Server, path string, length int) net.Conn {
	t.Helper()
	c, err := net.Dial("tcp", strings.TrimPrefix(server.URL, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	fmt.Fprintf(c, "POST %s HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer %s\r\nContent-Type: text/csv\r\n"+
		"Content-Length: %d\r\nExpect: 100-continue\r\n\r\n", path, apptest.AdminKey, length)
	// The server asks for the body once it has made room for it.
	line := make([]byte, len("HTTP/1.1 100"))
	if _, err := io.ReadFull(c, line); err != nil || string(line) != "HTTP/1.1 100" {
		t.Fatalf("got %q, %v", line, err)
	}
	return c
}

func untilThereIsRoom(request func() apptest.Response) {
	response := request()
	for deadline := time.Now().Add(10 * time.Second); response.Status == http.StatusServiceUnavailable && time.Now().Before(deadline); response = request() {
		time.Sleep(5 * time.Millisecond)
	}
	response.OK()
}

func TestWhatDoesNotFitIsRefusedUntilThereIsRoom(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, func(c *app.Config) { c.MaxConnections = 32 })
	admin := server.Admin(t)
	long := `{"message": "hello"}` + strings.Repeat(" ", 10_000)
	for name, c := range map[string]struct {
		path, body, contentType string
	}{
		"long messages": {"/api/run", long, "application/json"},
		"imports":       {"/api/orders/import", "orderId,status\n1,Shipped\n", "text/csv"},
	} {
		first, second := stall(t, server, c.path, 64<<10), stall(t, server, c.path, 64<<10)
		request := func() apptest.Response { return admin.With("Content-Type", c.contentType).Do(post, c.path, c.body) }
		refused := request()
		wantProblem(t, refused, http.StatusServiceUnavailable, "busy")
		want(t, name+": Retry-After", refused.Header.Get("Retry-After"), "1")

		server.Public(t).Chat("demo").Say("hello")
		admin.Do(get, "/api/tickets", nil).OK()

		_, _ = first.Close(), second.Close()
		untilThereIsRoom(request)
	}

	t.Run("a body of unknown length is counted as it arrives", func(t *testing.T) {
		chunked := func() int {
			response, err := http.Post(server.URL+"/api/run", "application/json", io.MultiReader(strings.NewReader(long)))
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			return response.StatusCode
		}
		want(t, "with room", chunked(), http.StatusOK)
		stall(t, server, "/api/run", 64<<10)
		stall(t, server, "/api/run", 60<<10)
		want(t, "without", chunked(), http.StatusServiceUnavailable)
	})

	t.Run("streams have their own share", func(t *testing.T) {
		admin := server.Admin(t)
		for range 24 {
			stream := admin.Open(get, "/api/events/tickets", nil)
			defer stream.Body.Close()
			want(t, "a stream", stream.StatusCode, http.StatusOK)
		}
		wantProblem(t, admin.Do(get, "/api/events/tickets", nil), http.StatusServiceUnavailable, "busy")
		admin.Do(get, "/api/tickets", nil).OK()
	})
}

func TestAHistoryHoldsTheLatestTextThatFits(t *testing.T) {
	server, admin := start(t)
	chat := server.Public(t).Chat("demo")
	reply := "/api/tickets/" + chat.Say(askForPerson).TicketID + "/reply"
	for n := range 30 {
		admin.Do(post, reply, fmt.Sprintf(`{"text": "%s reply %d"}`, strings.Repeat("क", 3900), n)).OK()
	}
	history := chat.Client.With("X-Session-ID", chat.SessionID).Do(get, "/api/chat/history", nil).OK().Body
	if wantIn(t, history, "reply 29"); strings.Contains(history, "reply 0") || len(history) > 300<<10 {
		t.Errorf("the history has %d bytes", len(history))
	}
}
