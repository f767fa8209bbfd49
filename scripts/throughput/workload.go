package main

import (
	"fmt"
	"log"
	"os"
	"text/tabwriter"
	"time"

	"golang.org/x/sync/errgroup"

	"sahayak/scripts/internal/load"
	"sahayak/scripts/internal/product"
)

type workload struct {
	system, name string
	// servers share the connections evenly.
	servers []*product.Process
	step    load.Step
	// peer is what the workload is measured against, if anything.
	peer *workload

	rounds []load.Result
	// own is the servers' processor time, and other that of all but them and this program.
	own, other time.Duration
}

func (w *workload) rate() float64 { return load.Middle(w.rounds).PerSecond }

func (w *workload) sent() (requests int) {
	for _, round := range w.rounds {
		requests += round.Requests
	}
	return requests
}

func (w *workload) runRound() error {
	ownBefore, otherBefore, err := product.CPUTimes(w.servers...)
	if err != nil {
		return err
	}
	var group errgroup.Group
	results := make([]load.Result, len(w.servers))
	for i, server := range w.servers {
		group.Go(func() (err error) {
			results[i], err = load.Run(server.Address, *connections/len(w.servers), *duration, w.step)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return fmt.Errorf("%s, %s: %w", w.system, w.name, err)
	}
	var all load.Result
	for _, r := range results {
		all = load.Result{Requests: all.Requests + r.Requests, PerSecond: all.PerSecond + r.PerSecond, Median: max(all.Median, r.Median), P99: max(all.P99, r.P99)}
	}
	own, other, err := product.CPUTimes(w.servers...)
	w.rounds, w.own, w.other = append(w.rounds, all), w.own+own-ownBefore, w.other+other-otherBefore
	return err
}

// compare runs the workloads in turns, so that a busy moment does not fall on one
// alone, and prints each beside the first and beside its peer.
func compare(workloads []*workload) error {
	for round := range *rounds {
		log.Printf("round %d of %d", round+1, *rounds)
		for _, w := range workloads {
			if err := w.runRound(); err != nil {
				return err
			}
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "system\tworkload\trequests/s\tof bare\tmedian\t99th\tits CPU\tother CPU\tratio")
	for _, w := range workloads {
		r, sent, ratio := load.Middle(w.rounds), time.Duration(w.sent()), ""
		if w.peer != nil {
			ratio = fmt.Sprintf("%.2f × %s", w.rate()/w.peer.rate(), w.peer.system)
		}
		fmt.Fprintf(table, "%s\t%s\t%.0f\t%.2f\t%v\t%v\t%v\t%v\t%s\n", w.system, w.name, w.rate(), w.rate()/workloads[0].rate(),
			r.Median.Round(10*time.Microsecond), r.P99.Round(10*time.Microsecond),
			(w.own / sent).Round(time.Microsecond), max(0, w.other/sent).Round(time.Microsecond), ratio)
	}
	return table.Flush()
}
