package main

import (
	"fmt"
	"log"
	"os"
	"text/tabwriter"
	"time"

	"sahayak/scripts/internal/load"
)

type workload struct {
	name, address string
	step          load.Step
	// peer is what the workload is measured against, if anything.
	peer   *workload
	rounds []load.Result
}

func (w *workload) rate() float64 { return load.Middle(w.rounds).PerSecond }

func (w *workload) sent() (requests int) {
	for _, round := range w.rounds {
		requests += round.Requests
	}
	return requests
}

// compare runs the workloads in turns, so that a busy moment does not fall on one
// alone, and prints each beside the first and beside its peer.
func compare(workloads []*workload) error {
	for round := range *rounds {
		log.Printf("round %d of %d", round+1, *rounds)
		for _, w := range workloads {
			result, err := load.Run(w.address, *connections, *duration, w.step)
			if err != nil {
				return fmt.Errorf("%s: %w", w.name, err)
			}
			w.rounds = append(w.rounds, result)
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "workload\trequests/s\tshare of bare\tmedian\t99th\tagainst its peer")
	for _, w := range workloads {
		r, against := load.Middle(w.rounds), ""
		if w.peer != nil {
			against = fmt.Sprintf("%.2f × %s", w.rate()/w.peer.rate(), w.peer.name)
		}
		fmt.Fprintf(table, "%s\t%.0f\t%.2f\t%v\t%v\t%s\n", w.name, w.rate(), w.rate()/workloads[0].rate(),
			r.Median.Round(10*time.Microsecond), r.P99.Round(10*time.Microsecond), against)
	}
	return table.Flush()
}
