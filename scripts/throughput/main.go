// Command throughput measures /api/run beside a bare Gin JSON handler, over
// loopback, and checks that every run was stored.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"text/tabwriter"
	"time"

	"sahayak/scripts/internal/load"
	"sahayak/scripts/internal/product"
)

var (
	connections = flag.Int("connections", 64, "open connections")
	duration    = flag.Duration("duration", 3*time.Second, "length of each round")
	rounds      = flag.Int("rounds", 3, "rounds of each workload; the median counts")
	faqs        = flag.Int("faqs", 0, "FAQs to add to the demo's")
	orders      = flag.Int("orders", 100_000, "orders to import")
	serveBare   = flag.String("serve-bare", "", "only serve the bare handler at this `address`")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	run := benchmark
	if *serveBare != "" {
		run = func() error { return bareServer().Run(*serveBare) }
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func benchmark() (err error) {
	sahayak, err := product.Start()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, sahayak.Close()) }()
	bare, err := launchBare()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, bare.Stop()) }()

	if err := fillStore(sahayak); err != nil {
		return err
	}
	workloads, sent, err := newWorkloads(sahayak, bare.Address)
	if err != nil {
		return err
	}
	// The workloads take turns, so that a busy moment does not fall on one alone.
	results := make([][]load.Result, len(workloads))
	for round := range *rounds {
		log.Printf("round %d of %d", round+1, *rounds)
		for i, w := range workloads {
			result, err := load.Run(w.address, *connections, *duration, w.step)
			if err != nil {
				return fmt.Errorf("%s: %w", w.name, err)
			}
			if results[i] = append(results[i], result); w.address == sahayak.Address {
				sent += result.Requests
			}
		}
	}

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "workload\trequests/s\tshare of bare\tmedian\t99th")
	for i, w := range workloads {
		r := load.Middle(results[i])
		fmt.Fprintf(table, "%s\t%.0f\t%.2f\t%v\t%v\n", w.name, r.PerSecond, r.PerSecond/load.Middle(results[0]).PerSecond,
			r.Median.Round(10*time.Microsecond), r.P99.Round(10*time.Microsecond))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	return checkAftermath(sahayak, sent)
}

func checkAftermath(sahayak *product.Sahayak, sent int) error {
	memory, err := sahayak.PeakMemory()
	if err != nil {
		return err
	}
	if err := sahayak.Restart(); err != nil {
		return err
	}
	stored, err := sahayak.Count("runs")
	if err != nil {
		return err
	}
	fmt.Printf("\nruns stored: %d of %d\npeak resident memory: %.0f MB\nrestart: %v\n", stored, sent, memory, sahayak.StartTime.Round(time.Millisecond))
	if stored != sent {
		return errors.New("runs were lost")
	}
	return nil
}
