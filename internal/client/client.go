// Package client calls a Sahayak server's HTTP API.
//
//	c, err := client.New("https://support.example.com", key)
//	agent, err := client.Get[api.AgentView](ctx, c, client.Path("/api/agents/%s", id))
//	for faq, err := range client.List[agent.FAQ](ctx, c, client.Query("/api/knowledge", "agentId", id)) {
//
// A call fails with an *Error if the server refused it, and with an error that
// wraps ErrNoServer if Sahayak did not answer.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"sahayak/internal/secret"
)

const (
	connectTimeout = 10 * time.Second
	// maxWait is how long in all one call waits out rate limits.
	maxWait = 5 * time.Minute
)

// Client calls one server. It is safe for concurrent use.
type Client struct {
	// URL is the server's address, without a final slash.
	URL  string
	key  secret.Text
	http *http.Client
}

// New returns a client for the server at a base URL. The key may be empty.
func New(baseURL, key string) (*Client, error) {
	u, err := url.Parse(baseURL)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil || strings.ContainsAny(baseURL, "?#") {
		return nil, errors.New("the server's URL must be such as https://support.example.com, with no password or query")
	}
	if strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII }) {
		return nil, errors.New("the key holds a space or another character that no key has")
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.DialContext = (&net.Dialer{Timeout: connectTimeout}).DialContext
	transport.MaxIdleConnsPerHost = 16
	// Following a redirect would turn a change into a GET, which then seems to succeed.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{strings.TrimRight(baseURL, "/"), secret.Text(key), &http.Client{Transport: transport, CheckRedirect: stay}}, nil
}

// Close drops idle connections, for which a stopping server would wait.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// HasKey reports whether calls carry a key.
func (c *Client) HasKey() bool { return c.key != "" }

// Request is a call to make.
type Request struct {
	Method string // GET by default
	Path   string // with its query
	Header http.Header
	// Body is sent as JSON, unless it is an io.Reader, which is streamed as it is.
	Body any
	// Timeout bounds each attempt of Do. It is two minutes by default.
	Timeout time.Duration
}

// Open makes a call and returns its 2xx response, whose body the caller closes.
// It waits out rate limits, unless the request's body is a stream.
func (c *Client) Open(ctx context.Context, r Request) (*http.Response, error) {
	return patiently(ctx, r, func() (*http.Response, error) { return c.open(ctx, r) })
}

func patiently[T any](ctx context.Context, r Request, attempt func() (T, error)) (T, error) {
	_, streamed := r.Body.(io.Reader)
	for waited := time.Duration(0); ; {
		result, err := attempt()
		refusal, refused := errors.AsType[*Error](err)
		if !refused || refusal.Status != http.StatusTooManyRequests || refusal.retryAfter <= 0 || streamed {
			return result, err
		}
		if waited += refusal.retryAfter; waited > maxWait {
			return result, err
		}
		if err := Pause(ctx, refusal.retryAfter); err != nil {
			return result, err
		}
	}
}

func (c *Client) open(ctx context.Context, r Request) (*http.Response, error) {
	header := http.Header{}
	body, streamed := r.Body.(io.Reader)
	if streamed {
		header.Set("Expect", "100-continue") // so that a refusal comes before the upload
	} else if r.Body != nil {
		encoded, err := json.Marshal(r.Body)
		if err != nil {
			return nil, err
		}
		body = bytes.NewReader(encoded)
		header.Set("Content-Type", "application/json")
	}
	if c.key != "" {
		header.Set("Authorization", "Bearer "+string(c.key))
	}
	maps.Copy(header, r.Header)
	request, err := http.NewRequestWithContext(ctx, cmp.Or(r.Method, http.MethodGet), c.URL+r.Path, body)
	if err != nil {
		return nil, err
	}
	request.Header = header
	response, err := c.http.Do(request)
	if err != nil {
		return nil, c.broken(ctx, err)
	}
	if response.StatusCode/100 != 2 || strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") {
		defer response.Body.Close()
		return nil, c.refusal(response)
	}
	return response, nil
}

// Path fills each %s of a path with a value, which stays one segment.
func Path(format string, values ...string) string {
	escaped := make([]any, len(values))
	for i, value := range values {
		escaped[i] = url.PathEscape(value)
	}
	return fmt.Sprintf(format, escaped...)
}

// Query adds parameters, given as names and values in turn, to a path that may
// have some already. One without a value is left out.
func Query(path string, pairs ...string) string {
	for i := 0; i+1 < len(pairs); i += 2 {
		if pairs[i+1] == "" {
			continue
		}
		separator := "?"
		if strings.Contains(path, "?") {
			separator = "&"
		}
		path += separator + pairs[i] + "=" + url.QueryEscape(pairs[i+1])
	}
	return path
}

// Pause waits, unless ctx ends first.
func Pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
