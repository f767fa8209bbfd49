package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"sahayak/internal/fault"
)

const maxErrorBytes = 1 << 20

// ErrNoServer marks a call that Sahayak did not answer: the connection failed or
// broke, or something else answered, such as a proxy.
var ErrNoServer = errors.New("no answer from Sahayak")

// Error is a server's refusal.
type Error struct {
	Status  int            `json:"-"`
	Code    fault.Code     `json:"code"`
	Message string         `json:"message"` // begins with the field, if there is one
	Field   string         `json:"field,omitempty"`
	Details []fault.Detail `json:"details,omitempty"`

	retryAfter time.Duration
}

func (e *Error) Error() string { return e.Message }

// Refused reports whether err is, or wraps, a refusal with the code.
func Refused(err error, code fault.Code) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && refusal.Code == code
}

func (c *Client) refusal(response *http.Response) error {
	var problem struct{ Error Error }
	_ = json.NewDecoder(io.LimitReader(response.Body, maxErrorBytes)).Decode(&problem) // a proxy's error is not JSON
	refusal := &problem.Error
	if refusal.Message == "" {
		if to, err := response.Location(); err == nil {
			return c.noServer(fmt.Errorf("it redirects to %s://%s%s", to.Scheme, to.Host, to.EscapedPath()))
		}
		return c.noServer(fmt.Errorf("something else, such as a proxy, answered %d %s", response.StatusCode, http.StatusText(response.StatusCode)))
	}
	seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
	refusal.Status, refusal.retryAfter = response.StatusCode, time.Duration(min(seconds, 3600))*time.Second
	for code, status := range fault.Statuses {
		if status == refusal.Status { // under /v1 the codes are OpenAI's
			refusal.Code = code
		}
	}
	return refusal
}

// broken explains a connection's failure, unless the caller gave up.
func (c *Client) broken(ctx context.Context, err error) error {
	if errors.Is(context.Cause(ctx), errSilent) {
		return c.noServer(errSilent)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err // without the path, which may hold a session id
	}
	return c.noServer(err)
}

var errSilent = errors.New("it took too long")

func (c *Client) noServer(cause error) error {
	return fmt.Errorf("%w at %s: %w", ErrNoServer, c.URL, cause)
}
