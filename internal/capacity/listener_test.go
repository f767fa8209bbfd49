package capacity

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"testing"
	"time"
)

const get = "GET / HTTP/1.1\r\nHost: test\r\n\r\n"

// serve has room for one connection, and a clock that only the test moves.
func serve(t *testing.T, handler http.HandlerFunc) *Listener {
	t.Helper()
	inner, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	l := Listen(inner, Limits{Connections: 1, Refusal: []byte("HTTP/1.1 503 Service Unavailable\r\n\r\n"), Tick: time.Hour})
	server := &http.Server{Handler: handler}
	go func() { _ = server.Serve(l) }()
	t.Cleanup(func() { _ = server.Close() })
	return l
}

func send(t *testing.T, l *Listener, request string) net.Conn {
	t.Helper()
	c, err := net.Dial("tcp", l.Addr().String())
	if err == nil {
		t.Cleanup(func() { _ = c.Close() })
		_, err = io.WriteString(c, request)
	}
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func status(t *testing.T, c net.Conn) int {
	t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(c), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode
}

// tickUntil moves the clock until done.
func tickUntil(t *testing.T, l *Listener, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(time.Millisecond) {
		if l.patrol(); time.Now().After(deadline) {
			t.Fatal("it never happened")
		}
	}
}

func TestASlowClientYieldsToANewcomer(t *testing.T) {
	for name, request := range map[string]string{
		"silent":       "",
		"idle":         get,
		"slow headers": "GET / HTTP/1.1\r\nHo",
		"slow body":    "POST / HTTP/1.1\r\nHost: test\r\nContent-Length: 100\r\n\r\n{",
	} {
		t.Run(name, func(t *testing.T) {
			l := serve(t, func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(io.Discard, r.Body) })
			slow := send(t, l, request)
			if got := status(t, send(t, l, get)); got != http.StatusServiceUnavailable {
				t.Fatalf("a newcomer got %d before the other had had its time", got)
			}
			tickUntil(t, l, func() bool { return status(t, send(t, l, get)) == http.StatusOK })
			if _, err := io.Copy(io.Discard, slow); err != nil {
				t.Errorf("the slow client's connection ended with %v", err)
			}
		})
	}
}

func TestAClientThatWaitsForTheServerKeepsItsPlace(t *testing.T) {
	started, finish := make(chan struct{}), make(chan struct{})
	l := serve(t, func(http.ResponseWriter, *http.Request) { close(started); <-finish })
	waiting := send(t, l, get)
	<-started
	for range 2 * ticksToRead {
		if l.patrol(); status(t, send(t, l, get)) != http.StatusServiceUnavailable {
			t.Fatal("a newcomer took its place")
		}
	}
	if close(finish); status(t, waiting) != http.StatusOK {
		t.Error("it was not answered")
	}
}

func TestAClientThatNeverReadsIsDropped(t *testing.T) {
	failed := make(chan error, 1)
	l := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		var err error
		for reply := make([]byte, 1<<20); err == nil; {
			_, err = w.Write(reply)
		}
		failed <- err
	})
	send(t, l, get)
	tickUntil(t, l, func() bool { return len(failed) > 0 })
}
