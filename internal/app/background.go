package app

import (
	"context"
	"log/slog"
	"time"

	"sahayak/internal/live"
	"sahayak/internal/overview"
)

const (
	// overdueCheck is how late a customer or a webhook may hear that an approval expired.
	overdueCheck = 5 * time.Second
	expiredCheck = 10 * time.Minute
)

// startBackground starts the work that no request asks for. It ends with ctx, and
// Close waits for it.
func (a *App) startBackground(ctx context.Context) {
	a.background.Go(func() { repeat(ctx, overdueCheck, a.Gate.Sweep, "overdue calls were not closed") })
	a.background.Go(func() { repeat(ctx, expiredCheck, a.Store.Sweep, "expired rows were not deleted") })
	a.background.Go(func() { a.config.Retention.KeepUp(ctx, a.Store, a.config.Now) })
	a.background.Go(func() { overview.KeepUp(ctx, a.Store) })
	a.background.Go(func() {
		if err := a.webhooks.Run(ctx); err != nil && ctx.Err() == nil {
			slog.Error("webhooks are queued but will not be sent until a restart", "error", err)
		}
	})
	if a.Store.Shared() {
		a.background.Go(func() { live.Follow(ctx, a.notices, live.Agents, a.Agents.Refresh) })
		a.background.Go(func() { live.Follow(ctx, a.notices, live.Models, a.models.Refresh) })
		a.background.Go(func() { live.Follow(ctx, a.notices, live.Upstreams, a.Upstreams.Refresh) })
	}
}

// repeat does a chore after each interval until ctx ends. A failure is logged
// with the warning, and left to the next round.
func repeat(ctx context.Context, interval time.Duration, chore func(context.Context) error, warning string) {
	for tick := time.Tick(interval); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			if err := chore(ctx); err != nil && ctx.Err() == nil {
				slog.Warn(warning, "error", err)
			}
		}
	}
}
