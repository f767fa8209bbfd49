package outbound

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	firstPause   = 100 * time.Millisecond
	longestPause = 2 * time.Second
	// longestWait is the most that a server's Retry-After is waited for.
	longestWait = 30 * time.Second
)

// Do makes the call and returns the last reply, whatever its status; a redirect
// is returned, not followed. An error means that no whole reply came. It names
// the host, but never the path, the query or a credential.
//
// An idempotent call is retried after a network error, a timeout, 408, 429, 500,
// 502, 503 or 504, unless the pause would outlast ctx.
func (c *Client) Do(ctx context.Context, request Request) (Response, error) {
	built, err := request.build(ctx)
	if err != nil {
		return Response{}, err
	}
	response, err := c.repeat(ctx, request, built)
	if err != nil {
		err = fmt.Errorf("call %s: %w", built.URL.Host, err)
	}
	return response, err
}

func (c *Client) repeat(ctx context.Context, request Request, built *http.Request) (last Response, lastErr error) {
	if err := ctx.Err(); err != nil {
		return last, err
	}
	repeatable := request.Idempotent || built.Method == http.MethodGet || built.Method == http.MethodHead
	pauses := backoff.ExponentialBackOff{
		InitialInterval: firstPause, MaxInterval: longestPause, Multiplier: 2, RandomizationFactor: 0.5,
	}
	for attempt := 1; ; attempt++ {
		response, err := c.breakers.guard(built.URL.Host, func() (Response, error) { return c.send(built, request.Timeout) })
		if errors.Is(err, ErrCircuitOpen) {
			if attempt == 1 {
				lastErr = err // later, the failure before it says more
			}
			return last, lastErr
		}
		last, lastErr = response, err
		last.Attempts = attempt
		if !repeatable || attempt > request.Retries {
			return last, lastErr
		}
		wait, retry := request.judge(last, lastErr)
		if !retry || wait > longestWait || !pause(ctx, wait+pauses.NextBackOff()) {
			return last, lastErr
		}
	}
}

// judge says whether an outcome is worth another attempt, and after how long.
func (r Request) judge(response Response, err error) (wait time.Duration, retry bool) {
	if err != nil {
		return 0, !isPermanent(err)
	}
	if r.RetryIf != nil {
		if wait, retry := r.RetryIf(response); retry {
			return wait, true
		}
	}
	switch response.Status {
	case http.StatusRequestTimeout, http.StatusTooManyRequests, http.StatusInternalServerError,
		http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return RetryAfter(response.Header, time.Now(), time.Hour), true
	}
	return 0, false
}

// RetryAfter returns how long a reply asks to be left alone, from 0 up to a limit.
// It reads a date, or seconds that may have a fraction.
func RetryAfter(header http.Header, now time.Time, limit time.Duration) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, limit.Seconds()) * float64(time.Second))
	}
	if date, err := http.ParseTime(value); err == nil {
		return min(max(date.Sub(now), 0), limit)
	}
	return 0
}

// pause waits for d. It reports false, as soon as that is known, if ctx ends first.
func pause(ctx context.Context, d time.Duration) bool {
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) <= d {
		return false
	}
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
