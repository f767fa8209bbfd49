package main

import (
	"context"
	"errors"
	"time"
)

// outage takes the database away for a while, and expects the same processes to
// refuse work meanwhile, to take it again afterwards, and to lose nothing.
func outage(ctx context.Context, l *lab, r *report, how string, begin, end func() error) error {
	var recovery time.Duration
	t, losses, err := l.underTraffic(ctx, r, func(ctx context.Context, t *traffic) error {
		err := begin()
		if err == nil {
			err = until(ctx, "a refusal", func() bool { return !t.outcomes.only(served) })
		}
		t.faults.Add(1)
		// Edits and imports reach the database by other ways than turns do.
		_ = t.attempt(ctx, request{pattern: "PATCH /api/agents/demo", body: `{"name": "Edited"}`}, nil)
		_ = t.attempt(ctx, request{pattern: "PUT /api/orders/1?agentId=demo", body: `{"status": "Shipped"}`}, nil)
		if err := errors.Join(err, pause(ctx, *duration), end()); err != nil {
			return err
		}
		ended := time.Now()
		err = t.awaitProgress(ctx)
		recovery = time.Since(ended)
		return err
	})
	if err != nil {
		return err
	}
	r.check("Meanwhile it answers 503 with `Retry-After`", t.outcomes.count(refused) > 0 && t.outcomes.only(served, refused, conflict), "%s: %v", how, &t.outcomes)
	r.checkTime("It recovers without a restart", recovery < 5*time.Second, "after %.0f ms", milliseconds(recovery))
	r.check("The log loses no plain answer", losses.rows == 0 && losses.acknowledged > 0, "%d of %d lost", losses.rows, losses.acknowledged)
	return nil
}
