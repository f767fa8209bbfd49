package client

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"net/http"
	"time"

	"sahayak/internal/pipeline"
)

const (
	callTimeout = 2 * time.Minute
	// LongTimeout is for a call that answers once an import or training is over.
	LongTimeout   = 30 * time.Minute
	maxReplyBytes = 256 << 20
	pageSize      = "1000"
)

// Nothing is the reply of a call whose reply is not wanted.
type Nothing struct{}

// Do makes a call and decodes its JSON reply. A 204 gives the zero T.
func Do[T any](ctx context.Context, c *Client, r Request) (T, error) {
	return patiently(ctx, r, func() (reply T, err error) {
		ctx, cancel := context.WithTimeoutCause(ctx, cmp.Or(r.Timeout, callTimeout), errSilent)
		defer cancel()
		response, err := c.open(ctx, r)
		if err != nil {
			return reply, err
		}
		defer response.Body.Close()
		body, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxReplyBytes))
		if err != nil {
			return reply, c.broken(ctx, err)
		}
		if _, unwanted := any(reply).(Nothing); unwanted || response.StatusCode == http.StatusNoContent {
			return reply, nil
		}
		if err := json.Unmarshal(body, &reply); err != nil {
			return reply, c.noServer(fmt.Errorf("the reply is not the JSON that was expected: %w", err))
		}
		return reply, nil
	})
}

// Get reads one thing.
func Get[T any](ctx context.Context, c *Client, path string) (T, error) {
	return Do[T](ctx, c, Request{Path: path})
}

// Send makes a call with a JSON body, or with none if body is nil.
func Send[T any](ctx context.Context, c *Client, method, path string, body any) (T, error) {
	return Do[T](ctx, c, Request{Method: method, Path: path, Body: body})
}

// Upload posts a file as it is read, and waits until the server is done with it.
func Upload[T any](ctx context.Context, c *Client, path, contentType string, file io.Reader) (T, error) {
	return Do[T](ctx, c, Request{http.MethodPost, path, http.Header{"Content-Type": {contentType}}, file, LongTimeout})
}

// Page is one page of a list.
type Page[T any] struct {
	Items      []T    `json:"items"`
	NextCursor string `json:"nextCursor"`
}

// List yields a list's items, and fetches each page when it is needed. A limit
// in the path sets the size of a page. An error is the last thing yielded.
func List[T any](ctx context.Context, c *Client, path string) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for cursor := ""; ; {
			// Of two limits, the server takes the first.
			page, err := Get[Page[T]](ctx, c, Query(path, "limit", pageSize, "cursor", cursor))
			if err != nil {
				yield(*new(T), err)
				return
			}
			for _, item := range page.Items {
				if !yield(item, nil) {
					return
				}
			}
			if cursor = page.NextCursor; cursor == "" {
				return
			}
		}
	}
}

// All returns the whole of a list.
func All[T any](ctx context.Context, c *Client, path string) ([]T, error) {
	items := []T{}
	for item, err := range List[T](ctx, c, path) {
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

// Run sends a customer's message, with the request's Mode and IdempotencyKey as headers.
func (c *Client) Run(ctx context.Context, request pipeline.Request) (pipeline.Response, error) {
	header := http.Header{}
	if request.Mode != "" {
		header.Set("X-Safety-Mode", string(request.Mode))
	}
	if request.IdempotencyKey != "" {
		header.Set("Idempotency-Key", request.IdempotencyKey)
	}
	return Do[pipeline.Response](ctx, c, Request{Method: http.MethodPost, Path: "/api/run", Header: header, Body: request})
}
