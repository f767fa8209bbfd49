package outbound

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"golang.org/x/net/http/httpguts"
)

const (
	defaultTimeout = 10 * time.Second
	maxReplyBytes  = 8 << 20 // after decompression
)

// Request is one call, with the terms on which it may be repeated.
type Request struct {
	Method string // GET if empty
	URL    string
	Header http.Header
	Body   []byte
	// Timeout bounds each attempt, the reading of the reply included. Zero means
	// ten seconds.
	Timeout time.Duration
	// Retries is how many attempts may follow the first, if the call is idempotent.
	Retries int
	// Idempotent marks a call that only reads or that carries a key. GET and HEAD
	// always are.
	Idempotent bool
	// RetryIf, if set, picks further replies to retry, such as throttling reported
	// inside a 200. The wait is the least time to pause.
	RetryIf func(Response) (wait time.Duration, retry bool)
}

// Response is the last reply to a Request.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
	// Attempts counts the times the call was tried. It is also set with an error.
	Attempts int
}

// build checks r and returns the request that each attempt copies.
func (r Request) build(ctx context.Context) (*http.Request, error) {
	if r.Method != "" && !httpguts.ValidHeaderFieldName(r.Method) {
		return nil, errors.New("the HTTP method is not valid")
	}
	built, err := http.NewRequestWithContext(ctx, r.Method, r.URL, bytes.NewReader(r.Body))
	if err != nil || built.URL.Hostname() == "" || built.URL.Scheme != "http" && built.URL.Scheme != "https" {
		return nil, errBadURL
	}
	for name, values := range r.Header {
		if !httpguts.ValidHeaderFieldName(name) {
			return nil, errors.New("a header's name is not valid")
		}
		for _, value := range values {
			if !httpguts.ValidHeaderFieldValue(value) {
				return nil, fmt.Errorf("the header %s holds a line break or a control character", name)
			}
			built.Header.Add(name, value)
		}
	}
	if user := built.URL.User; user != nil && built.Header.Get("Authorization") == "" {
		password, _ := user.Password()
		built.SetBasicAuth(user.Username(), password)
	}
	if built.UserAgent() == "" {
		built.Header.Set("User-Agent", "Sahayak")
	}
	return built, nil
}

// send makes one attempt. It goes straight to the transport, which neither
// follows a redirect nor quotes the URL in its errors.
func (c *Client) send(built *http.Request, timeout time.Duration) (Response, error) {
	ctx, cancel := context.WithTimeout(built.Context(), cmp.Or(timeout, defaultTimeout))
	defer cancel()
	attempt := built.WithContext(ctx)
	attempt.Body, _ = built.GetBody() // a reader over bytes cannot fail
	reply, err := c.transport.RoundTrip(attempt)
	if err != nil {
		return Response{}, cmp.Or(ctx.Err(), scrub(err))
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(io.LimitReader(reply.Body, maxReplyBytes+1))
	switch {
	case err != nil:
		return Response{}, cmp.Or(ctx.Err(), scrub(err))
	case len(body) > maxReplyBytes:
		return Response{}, ErrTooLarge
	}
	return Response{Status: reply.StatusCode, Header: reply.Header, Body: body}, nil
}
