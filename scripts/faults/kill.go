package main

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"sahayak/scripts/internal/product"
)

// maxLoss is how much traffic a crash may cost the log of plain answers.
const maxLoss = 50 * time.Millisecond

// kill ends the servers in turn with kill -9, at random moments under full load.
func kill(ctx context.Context, l *lab, r *report) error {
	var killed []*product.Process
	t, losses, err := l.underTraffic(ctx, r, func(ctx context.Context, t *traffic) error {
		for round := range *rounds {
			if err := errors.Join(pause(ctx, 200*time.Millisecond+rand.N(250*time.Millisecond)), t.awaitProgress(ctx)); err != nil {
				return err
			}
			s := l.servers[round%len(l.servers)]
			killed = append(killed, s.Load())
			if err := killed[round].Kill(); err != nil {
				return err
			}
			t.faults.Add(1)
			if err := l.launch(s); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	r.check("Clients that retry get no error", t.outcomes.only(served, cutOff, refused, conflict), "%d kills cut off %d attempts", len(killed), t.outcomes.count(cutOff))

	var rows []int
	var traffic, spans []time.Duration
	for _, server := range killed {
		lost := losses.byOwner[server]
		rows, traffic, spans = append(rows, lost.rows), append(traffic, lost.traffic), append(spans, lost.span)
	}
	r.checkTime("A kill costs the log under 50 ms of plain answers", slices.Max(traffic) < maxLoss,
		"median %.0f ms, worst %.0f ms; median %d rows, worst %d, made within %.0f ms; %d of %d in all",
		milliseconds(median(traffic)), milliseconds(slices.Max(traffic)), median(rows), slices.Max(rows),
		milliseconds(slices.Max(spans)), losses.rows, losses.acknowledged)
	return nil
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }
