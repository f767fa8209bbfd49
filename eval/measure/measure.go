// Package measure sends labelled messages through the API and scores the replies.
package measure

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"sahayak/eval/client"
	"sahayak/internal/pipeline"
)

// inFlight is enough to share commits, and too few to crowd out a live store's customers.
const inFlight = 4

// Bot is one agent on one server.
type Bot struct {
	*client.Client
	AgentID  string
	Progress *Progress
}

// As returns the same server's other agent.
func (b Bot) As(agentID string) Bot {
	b.AgentID = agentID
	return b
}

func (b Bot) ask(ctx context.Context, request pipeline.Request) (pipeline.Response, error) {
	request.AgentID = b.AgentID
	return b.Run(ctx, request)
}

// askEach starts a conversation with each item's text, at the agent's own settings.
func askEach[T any](ctx context.Context, b Bot, step string, items []T, text func(T) string) ([]pipeline.Response, error) {
	return each(ctx, b.Progress, step, items, func(ctx context.Context, item T) (pipeline.Response, error) {
		return b.ask(ctx, pipeline.Request{Message: text(item)})
	})
}

// each maps items to results, a few at a time, and stops at the first error.
func each[T, R any](ctx context.Context, progress *Progress, step string, items []T, do func(context.Context, T) (R, error)) ([]R, error) {
	defer progress.Begin(step, len(items))()
	results := make([]R, len(items))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(inFlight)
	for i, item := range items {
		group.Go(func() (err error) {
			if results[i], err = do(ctx, item); err != nil {
				return fmt.Errorf("%s, message %d: %w", step, i+1, err)
			}
			progress.done.Add(1)
			return nil
		})
	}
	return results, group.Wait()
}
