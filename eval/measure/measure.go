// Package measure sends labelled messages through the API and scores the replies.
package measure

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"sahayak/internal/client"
	"sahayak/internal/evaluation/play"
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

// begin opens a conversation, always as a test: it opens no ticket and has no outside effect.
func (b Bot) begin(request pipeline.Request) *play.Conversation {
	request.AgentID, request.Test = b.AgentID, true
	return &play.Conversation{Client: b.Client, Request: request}
}

func (b Bot) ask(ctx context.Context, request pipeline.Request) (pipeline.Response, error) {
	return b.begin(request).Say(ctx, request.Message)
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
