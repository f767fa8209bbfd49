package client

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"sahayak/internal/pipeline"
	"sahayak/internal/run"
)

const (
	preflightTries   = 3
	preflightTimeout = 5 * time.Second
)

// Preflight asks up to three times, with a pause between, whether the server is up.
func (c *Client) Preflight(ctx context.Context, between time.Duration) error {
	for try := 1; ; try++ {
		err := c.do(ctx, call{method: http.MethodGet, path: "/healthz", header: http.Header{}, timeout: preflightTimeout}, nil)
		if err == nil {
			return nil
		}
		if try == preflightTries {
			return fmt.Errorf("no server is ready at %s after %d tries: %w", c.URL, try, err)
		}
		if err := pause(ctx, between); err != nil {
			return err
		}
	}
}

// ActiveAgent finds the agent that a customer last wrote to, or else the first.
// A key that cannot list agents still finds the server's only one.
func (c *Client) ActiveAgent(ctx context.Context) (string, error) {
	type listed struct{ ID string }
	agents, err := list[listed](ctx, c, "/api/agents?")
	switch {
	case IsForbidden(err):
		response, err := c.Run(ctx, pipeline.Request{Message: "Hello"})
		if err != nil {
			return "", fmt.Errorf("the key cannot list agents, so name one with --agent: %w", err)
		}
		return response.AgentID, nil
	case err != nil:
		return "", err
	case len(agents) == 0:
		return "", errors.New("the server has no agent that this key can reach")
	}
	var latest page[run.Run]
	if err := c.get(ctx, "/api/logs?test=false&limit=1", &latest); err != nil {
		return "", err
	}
	if len(latest.Items) > 0 && slices.Contains(agents, listed{latest.Items[0].AgentID}) {
		return latest.Items[0].AgentID, nil
	}
	return agents[0].ID, nil
}

// IsForbidden reports whether a call failed for want of a scope.
func IsForbidden(err error) bool {
	refused, ok := errors.AsType[*StatusError](err)
	return ok && refused.Status == http.StatusForbidden
}
