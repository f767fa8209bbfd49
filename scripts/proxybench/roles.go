package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
)

const (
	model    = "gpt-4o-mini"
	lastWord = "tracking"
	answer   = "Delivery to Pune takes three to five working days, and we send a message with a link for " + lastWord

	head  = `{"id":"chatcmpl-1","created":1700000000,"model":"` + model + `",`
	usage = `"usage":{"prompt_tokens":24,"completion_tokens":20,"total_tokens":44}}`
)

func serveRole() error {
	if *upstream != "" {
		return http.ListenAndServe(*serve, bareProxy(*upstream))
	}
	return http.ListenAndServe(*serve, provider())
}

// provider answers at once. In a stream it writes each word by itself, as a model does.
func provider() http.HandlerFunc {
	whole := []byte(head + `"object":"chat.completion","choices":[{"index":0,"message":{"role":"assistant","content":"` + answer + `"},"finish_reason":"stop"}],` + usage)
	const chunk = "data: " + head + `"object":"chat.completion.chunk","choices":[`
	events := [][]byte{[]byte(chunk + `{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}` + "\n\n")}
	for word := range strings.SplitAfterSeq(answer, " ") {
		events = append(events, fmt.Appendf(nil, chunk+`{"index":0,"delta":{"content":%q},"finish_reason":null}]}`+"\n\n", word))
	}
	events = append(events, []byte(chunk+`{"index":0,"delta":{},"finish_reason":"stop"}]}`+"\n\n"))
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // the load generator checks every answer
		if !bytes.Contains(body, []byte(`"stream":true`)) && !bytes.Contains(body, []byte(`"stream": true`)) {
			w.Header().Set("Content-Type", "application/json")
			_, _ = w.Write(whole)
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		for _, event := range events {
			_, _ = w.Write(event)
			w.(http.Flusher).Flush()
		}
		if bytes.Contains(body, []byte("include_usage")) {
			fmt.Fprint(w, chunk+"],"+usage+"\n\n")
		}
		fmt.Fprint(w, "data: [DONE]\n\n")
	}
}

// bareProxy reads each request first, without which net/http cuts some streams.
func bareProxy(upstream string) http.HandlerFunc {
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: upstream})
	proxy.Transport = &http.Transport{MaxIdleConnsPerHost: 1024}
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // the load generator checks every answer
		r.Body = io.NopCloser(bytes.NewReader(body))
		proxy.ServeHTTP(w, r)
	}
}
