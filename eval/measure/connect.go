package measure

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"sahayak/internal/client"
	"sahayak/internal/fault"
	"sahayak/internal/pipeline"
	"sahayak/internal/run"
)

const (
	preflightTries   = 3
	preflightTimeout = 5 * time.Second
)

// Preflight asks up to three times, with a pause between, whether the server is up.
func (b Bot) Preflight(ctx context.Context, between time.Duration) error {
	for try := 1; ; try++ {
		_, err := client.Do[client.Nothing](ctx, b.Client, client.Request{Path: "/healthz", Timeout: preflightTimeout})
		if err == nil {
			return nil
		}
		if try == preflightTries {
			return fmt.Errorf("no server is ready at %s after %d tries: %w", b.URL, try, err)
		}
		if err := client.Pause(ctx, between); err != nil {
			return err
		}
	}
}

// ActiveAgent finds the agent that a customer last wrote to, or else the first.
// A key that cannot list agents still finds the server's only one.
func (b Bot) ActiveAgent(ctx context.Context) (string, error) {
	type listed struct{ ID string }
	agents, err := client.All[listed](ctx, b.Client, "/api/agents")
	switch {
	case client.Refused(err, fault.CodeForbidden):
		response, err := b.ask(ctx, pipeline.Request{Message: "Hello"})
		if err != nil {
			return "", fmt.Errorf("the key cannot list agents, so name one with --agent: %w", err)
		}
		return response.AgentID, nil
	case err != nil:
		return "", err
	case len(agents) == 0:
		return "", errors.New("the server has no agent that this key can reach")
	}
	for latest, err := range client.List[run.Run](ctx, b.Client, "/api/logs?test=false&limit=1") {
		if err != nil || slices.Contains(agents, listed{latest.AgentID}) {
			return latest.AgentID, err
		}
		break
	}
	return agents[0].ID, nil
}
