package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"sahayak/scripts/internal/load"
)

// hang measures other customers beside each hazard, and in the calm just before it.
func hang(ctx context.Context, l *lab, r *report) error {
	if err := l.start(ctx); err != nil {
		return err
	}
	if err := l.addHangingPeers(ctx); err != nil {
		return err
	}
	for _, h := range hazards() {
		if err := l.compareWithCalm(ctx, h, r); err != nil {
			return fmt.Errorf("%s: %w", h.name, err)
		}
	}
	return nil
}

func (l *lab) compareWithCalm(ctx context.Context, h hazard, r *report) error {
	if err := l.renew(); err != nil {
		return err
	}
	_, warmUpErr := l.measureBystanders(*duration / 8)
	calm, err := l.measureBystanders(*duration / 2)
	if err := errors.Join(warmUpErr, err); err != nil {
		return err
	}
	c := l.newCrowd(ctx)
	defer c.disperse()
	hanging, err := l.unleash(ctx, c, h)
	if err != nil {
		return err
	}
	promise := "Others are served, in under 200 MB, while " + h.name
	got, failure := l.measureBystanders(*duration / 2)
	memory, err := l.first().PeakMemory()
	if failure != nil {
		r.check(promise, false, "%v", failure)
		return err
	}
	// Beside a calm that takes a fraction of a millisecond, a ratio alone would be noise.
	asFast := got.Median < 2*calm.Median+time.Millisecond && got.P99 < 2*calm.P99+20*time.Millisecond
	r.check(promise, (asFast || !*timed) && memory < maxMemory, "%d hanging; none of %d failed; median %.1f ms (calm %.1f), 99th %.1f ms (%.1f); %.0f MB",
		hanging, got.Requests, milliseconds(got.Median), milliseconds(calm.Median), milliseconds(got.P99), milliseconds(calm.P99), memory)
	return err
}

// unleash returns once the hazard is in place, with how many calls or clients hang.
func (l *lab) unleash(ctx context.Context, c *crowd, h hazard) (int, error) {
	if err := until(ctx, "earlier calls to end", func() bool { return l.standIn.hanging.Load() == 0 }); err != nil {
		return 0, err
	}
	c.stall(h.clients, h.bytes, h.drip)
	err := until(ctx, "the clients to hang", func() bool {
		return c.outcomes.count(stalled) == h.clients && (!h.outbound || l.standIn.hanging.Load() > 0)
	})
	if err == nil && h.drip {
		err = pause(ctx, 3*time.Second) // until then a slow client keeps its place
	}
	if err = errors.Join(err, l.awaitRest(ctx)); h.outbound {
		return int(l.standIn.hanging.Load()), err
	}
	return h.clients, err
}

// awaitRest returns once the server has done all that it can for the crowd, which
// is load and not a hang.
func (l *lab) awaitRest(ctx context.Context) error {
	return until(ctx, "the server to rest", func() bool {
		before, _ := l.first().CPUTime() // a server that has died is noticed next
		_ = pause(ctx, 400*time.Millisecond)
		after, _ := l.first().CPUTime()
		return after-before <= 20*time.Millisecond
	})
}

// measureBystanders has customers on new connections get an answer, a working
// tool's result and a ticket, in turn.
func (l *lab) measureBystanders(d time.Duration) (load.Result, error) {
	visits := []struct {
		request []byte
		expect  string
	}{
		{plainRequest, `"responseSource":"faq"`},
		{say(workshop, checkStock), "7 are left"},
		{say(workshop, reportFault+" JOB-abc"), `"ticketId":"TKT-`},
	}
	return load.Run(l.first().Address, 4, d, func(c *load.Conn, n int) error {
		visit := visits[n%len(visits)]
		reply, err := c.Send(visit.request)
		if err == nil && !bytes.Contains(reply, []byte(visit.expect)) {
			return fmt.Errorf("a reply lacks %s: %.300s", visit.expect, reply)
		}
		return err
	})
}
