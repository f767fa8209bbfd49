// Package standin plays a model provider on loopback, for tests.
package standin

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// Request is what a provider was sent.
type Request struct {
	Path   string
	Header http.Header
	Body   string
	// Gone is closed when the caller hangs up.
	Gone <-chan struct{}
}

// Get reads a value of the body by its gjson path.
func (r Request) Get(path string) gjson.Result { return gjson.Get(r.Body, path) }

// Behaviour is how a provider answers.
type Behaviour func(http.ResponseWriter, Request)

// Server is a running provider.
type Server struct {
	// URL includes /v1.
	URL string

	mu        sync.Mutex
	behaviour Behaviour
	requests  []Request
}

// Start serves until the test ends.
func Start(t interface{ Cleanup(func()) }, behaviour Behaviour) *Server {
	s := &Server{behaviour: behaviour}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // a test sees a short body as a wrong one
		request := Request{r.URL.Path, r.Header, string(body), r.Context().Done()}
		s.mu.Lock()
		s.requests = append(s.requests, request)
		behave := s.behaviour
		s.mu.Unlock()
		behave(w, request)
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL + "/v1"
	return s
}

// Behave changes how it answers from now on.
func (s *Server) Behave(behaviour Behaviour) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.behaviour = behaviour
}

// Requests returns all that it was sent.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Last returns the latest request, or a zero one.
func (s *Server) Last() Request {
	all := append([]Request{{}}, s.Requests()...)
	return all[len(all)-1]
}

// Usage is what Says counts for every answer.
const Usage = `{"prompt_tokens":10,"completion_tokens":5,"total_tokens":15}`

// Pieces of an OpenAI stream.
const (
	Opening = `{"id":"c1","object":"chat.completion.chunk","choices":[{"index":0,"delta":{"role":"assistant","content":""}}]}`
	Finish  = `{"id":"c1","object":"chat.completion.chunk","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}`
	Done    = "[DONE]"
)

// Chunk returns the event that carries some text.
func Chunk(text string) string {
	return fmt.Sprintf(`{"id":"c1","object":"chat.completion.chunk","choices":[{"index":0,"delta":{"content":%s}}]}`, quote(text))
}

// Says answers as OpenAI does, whole or a word at a time.
func Says(text string) Behaviour {
	return func(w http.ResponseWriter, r Request) {
		if !r.Get("stream").Bool() {
			Replies(http.StatusOK, fmt.Sprintf(`{"id":"c1","object":"chat.completion","model":%s,"choices":[{"index":0,`+
				`"message":{"role":"assistant","content":%s},"finish_reason":"stop"}],"usage":%s}`, r.Get("model").Raw, quote(text), Usage))(w, r)
			return
		}
		events := []string{Opening}
		for word := range strings.SplitAfterSeq(text, " ") {
			events = append(events, Chunk(word))
		}
		if events = append(events, Finish); r.Get("stream_options.include_usage").Bool() {
			events = append(events, `{"id":"c1","object":"chat.completion.chunk","choices":[],"usage":`+Usage+`}`)
		}
		Streams(append(events, Done)...)(w, r)
	}
}

// Replies answers with a fixed status and body.
func Replies(status int, body string) Behaviour {
	return func(w http.ResponseWriter, _ Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

// Streams sends these events, and no others.
func Streams(events ...string) Behaviour {
	return func(w http.ResponseWriter, _ Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		for _, data := range events {
			if kind := gjson.Get(data, "type").Str; kind != "" {
				fmt.Fprintf(w, "event: %s\n", kind)
			}
			fmt.Fprintf(w, "data: %s\n\n", data)
			w.(http.Flusher).Flush()
		}
	}
}

// Stalls sends these events, and then nothing until the caller hangs up.
func Stalls(events ...string) Behaviour {
	return func(w http.ResponseWriter, r Request) {
		Streams(events...)(w, r)
		<-r.Gone
	}
}

func quote(text string) []byte {
	quoted, _ := json.Marshal(text) // a string always encodes
	return quoted
}
