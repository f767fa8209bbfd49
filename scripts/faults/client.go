package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"sahayak/scripts/internal/product"
)

var client = &http.Client{Timeout: time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 64}}

// What can come of a request. Any other outcome is named by its status.
const (
	served  = "served"
	refused = "refused"
	cutOff  = "cut off"
)

// outcomeOf takes for a refusal only one that says when to come back.
func outcomeOf(response *http.Response) string {
	switch status := response.StatusCode; {
	case status/100 == 2:
		return served
	case (status == http.StatusServiceUnavailable || status == http.StatusTooManyRequests) && response.Header.Get("Retry-After") != "":
		return refused
	}
	return "with status " + response.Status[:3]
}

// request is an API call, made with the admin key unless it has another.
type request struct {
	// pattern is a method and a path.
	pattern, body       string
	key, idempotencyKey string
}

// failure is a request that was not served.
type failure struct{ outcome, detail string }

func (f failure) Error() string { return f.outcome + ": " + f.detail }

func outcomeFrom(err error) string {
	if f, ok := errors.AsType[failure](err); ok {
		return f.outcome
	} else if err != nil {
		return err.Error()
	}
	return served
}

// send makes the request once, and decodes its reply into out unless that is nil.
func (l *lab) send(ctx context.Context, r request, out any) error {
	body, err := l.fetch(ctx, r)
	if err != nil || out == nil {
		return err
	}
	return json.Unmarshal(body, out)
}

func (l *lab) fetch(ctx context.Context, r request) ([]byte, error) {
	method, path, _ := strings.Cut(r.pattern, " ")
	call, err := http.NewRequestWithContext(ctx, method, "http://"+l.anyAddress()+path, strings.NewReader(r.body))
	if err != nil {
		return nil, err
	}
	call.Header.Set("Content-Type", "application/json")
	call.Header.Set("Authorization", "Bearer "+cmp.Or(r.key, product.AdminKey))
	if r.idempotencyKey != "" {
		call.Header.Set("Idempotency-Key", r.idempotencyKey)
	}
	response, err := client.Do(call)
	if err != nil {
		return nil, failure{cutOff, err.Error()}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, failure{cutOff, err.Error()}
	}
	if outcome := outcomeOf(response); outcome != served {
		return nil, failure{outcome, fmt.Sprintf("%s: %.300s", r.pattern, body)}
	}
	return body, nil
}

// sendInOrder makes requests that build on each other.
func (l *lab) sendInOrder(ctx context.Context, requests ...request) error {
	for _, r := range requests {
		if err := l.send(ctx, r, nil); err != nil {
			return err
		}
	}
	return nil
}

// listAll reads every page of a list.
func listAll[T any](ctx context.Context, l *lab, path string) (items []T, err error) {
	for cursor := ""; ; {
		var page struct {
			Items      []T
			NextCursor string
		}
		err := l.send(ctx, request{pattern: "GET " + path + "?limit=1000&cursor=" + cursor}, &page)
		if items, cursor = append(items, page.Items...), page.NextCursor; err != nil || cursor == "" {
			return items, err
		}
	}
}

// message is the body of a request to /api/run.
func message(agentID, sessionID, text string) string {
	return fmt.Sprintf(`{"agentId":%q,"sessionId":%q,"message":%q}`, agentID, sessionID, text)
}
