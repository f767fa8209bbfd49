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
			i := round % len(l.servers)
			killed = append(killed, l.servers[i].Load())
			if err := killed[round].Kill(); err != nil {
				return err
			}
			t.faults.Add(1)
			if err := l.launch(i); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	r.check("Clients that retry get no error", t.outcomes.only(served, cutOff, refused, conflict), "%d kills cut off %d attempts", len(killed), t.outcomes.count(cutOff))

	each := make([]loss, len(killed))
	for i, server := range killed {
		each[i] = losses.byOwner[server]
	}
	slices.SortFunc(each, func(a, b loss) int { return cmp.Compare(a.traffic, b.traffic) })
	median, worst := each[len(each)/2], each[len(each)-1]
	r.checkTime("The log loses under 50 ms of plain answers", worst.traffic < maxLoss,
		"median %.0f ms (%d rows), worst %.0f ms (%d rows); %d of %d in all",
		milliseconds(median.traffic), median.rows, milliseconds(worst.traffic), worst.rows, losses.rows, losses.acknowledged)
	return nil
}
