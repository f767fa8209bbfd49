// Package client is the evaluation's way to the product: its HTTP API, with a key.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"
)

const (
	callTimeout   = time.Minute
	uploadTimeout = 30 * time.Minute // an import answers once its training is over
	maxReplyBytes = 64 << 20
	// maxWaits is how often one call waits out a rate limit.
	maxWaits = 300
)

// Client calls one server.
type Client struct {
	URL, Key string
	http     *http.Client
}

// New returns a client for the server at a base URL without a final slash.
func New(url, key string) *Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 16
	return &Client{url, key, &http.Client{Transport: transport}}
}

// Close drops idle connections, for which a stopping server would wait.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// StatusError is a server's refusal.
type StatusError struct {
	Status  int
	Message string
}

func (e *StatusError) Error() string { return fmt.Sprintf("%s (status %d)", e.Message, e.Status) }

type call struct {
	method, path string
	header       http.Header
	body         []byte
	timeout      time.Duration
}

func (c *Client) get(ctx context.Context, path string, out any) error {
	return c.do(ctx, call{method: http.MethodGet, path: path, header: http.Header{}}, out)
}

func (c *Client) send(ctx context.Context, method, path string, header http.Header, in, out any) error {
	body, err := json.Marshal(in)
	if err != nil {
		return err
	}
	header.Set("Content-Type", "application/json")
	return c.do(ctx, call{method: method, path: path, header: header, body: body}, out)
}

// do makes a call, waiting out rate limits, and decodes its reply unless out is nil.
func (c *Client) do(ctx context.Context, call call, out any) error {
	for waits := 0; ; waits++ {
		status, header, body, err := c.attempt(ctx, call)
		switch {
		case err != nil:
			return err
		case status == http.StatusTooManyRequests && waits < maxWaits:
			if err := pause(ctx, retryAfter(header)); err != nil {
				return err
			}
		case status/100 != 2:
			return fmt.Errorf("%s %s: %w", call.method, call.path, refusal(status, body))
		case out == nil:
			return nil
		default:
			if err := json.Unmarshal(body, out); err != nil {
				return fmt.Errorf("%s %s: the reply is not Sahayak's: %w", call.method, call.path, err)
			}
			return nil
		}
	}
}

func (c *Client) attempt(ctx context.Context, call call) (status int, header http.Header, body []byte, err error) {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(call.timeout, callTimeout))
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, call.method, c.URL+call.path, bytes.NewReader(call.body))
	if err != nil {
		return 0, nil, nil, err
	}
	request.Header = call.header.Clone()
	request.Header.Set("Authorization", "Bearer "+c.Key)
	response, err := c.http.Do(request)
	if err != nil {
		return 0, nil, nil, err
	}
	defer response.Body.Close()
	body, err = io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	return response.StatusCode, response.Header, body, err
}

func refusal(status int, body []byte) error {
	var problem struct{ Error struct{ Message string } }
	_ = json.Unmarshal(body, &problem) // a proxy's error is not JSON
	return &StatusError{status, cmp.Or(problem.Error.Message, http.StatusText(status))}
}

func retryAfter(header http.Header) time.Duration {
	seconds, err := strconv.Atoi(header.Get("Retry-After"))
	if err != nil {
		return time.Second
	}
	return time.Duration(min(seconds, 60)) * time.Second
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
