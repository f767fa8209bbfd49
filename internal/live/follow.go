package live

import (
	"context"
	"log/slog"
	"time"
)

const retryAfter = time.Second

// Follow keeps a copy of something up to date until ctx ends. It calls refresh at
// the start and after each notice, and again for as long as that fails.
func Follow(ctx context.Context, bus Bus, topic Topic, refresh func(context.Context) error) {
	notices, cancel := bus.Subscribe(topic)
	defer cancel()
	for failing := false; ; {
		var retry <-chan time.Time
		err := refresh(ctx)
		if err != nil {
			retry = time.After(retryAfter)
			if !failing && ctx.Err() == nil {
				slog.WarnContext(ctx, "changes made on other servers were not loaded", "topic", topic, "error", err)
			}
		}
		failing = err != nil
		select {
		case <-notices:
		case <-retry:
		case <-ctx.Done():
			return
		}
	}
}
