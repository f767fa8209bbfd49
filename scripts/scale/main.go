// Command scale times every interface of two installations, one of a usual size and
// one of ten times that, and prints a Markdown table. Run it from inside the module;
// it needs Linux and 2 GB of disk.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"sahayak/scripts/internal/product"
)

var (
	share    = flag.Float64("share", 1, "of the stored data to make, for a quick look")
	duration = flag.Duration("duration", 500*time.Millisecond, "to spend on each interface, in at least three turns")
	only     = flag.String("only", "", "time only the interfaces that match this `regexp`")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

// cleanups are run last first.
type cleanups []func()

func (c *cleanups) Cleanup(f func()) { *c = append(*c, f) }

func (c *cleanups) run() {
	for _, cleanup := range slices.Backward(*c) {
		cleanup()
	}
}

func run() (err error) {
	chosen, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "sahayak-scale")
	if err != nil {
		return err
	}
	var after cleanups
	after.Cleanup(func() { _ = os.RemoveAll(dir) })
	defer after.run()
	binary, err := product.Build(dir)
	if err != nil {
		return err
	}
	sites := []*site{{size: 1, binary: binary}, {size: 10, binary: binary}}
	var filling errgroup.Group
	for _, s := range sites {
		if err := s.start(&after); err != nil {
			return errors.Join(err, filling.Wait())
		}
		filling.Go(s.fill)
	}
	if err := filling.Wait(); err != nil {
		return err
	}
	return compare(slices.DeleteFunc(interfaces(), func(t timing) bool { return !chosen.MatchString(t.name) }), sites[0], sites[1])
}

func compare(timings []timing, usual, large *site) error {
	fmt.Println("| Interface | Usual | Ten times | Ratio | Expected |\n|---|---|---|---|---|")
	var failures error
	for _, t := range timings {
		medians, err := t.measure(usual, large)
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", t.name, err))
			continue
		}
		fmt.Printf("| %s | %.2f ms | %.2f ms | %.1f | %d |\n", t.name, medians[0], medians[1], medians[1]/medians[0], t.expected)
	}
	less, usualErr := usual.PeakMemory()
	more, largeErr := large.PeakMemory()
	fmt.Printf("| Peak resident memory | %.0f MB | %.0f MB | %.1f | 1 |\n", less, more, more/less)
	return errors.Join(failures, usualErr, largeErr)
}

// measure returns each site's median in milliseconds. They take turns, so that a busy
// moment does not fall on one alone.
func (t timing) measure(sites ...*site) (medians []float64, err error) {
	times := make([][]float64, len(sites))
	for turn, until := 0, time.Now().Add(*duration); turn < 3 || time.Now().Before(until); turn++ {
		for i, s := range sites {
			if t.before != nil {
				if err := t.before(s); err != nil {
					return nil, err
				}
			}
			started := time.Now()
			if err := t.step(s); err != nil {
				return nil, err
			}
			times[i] = append(times[i], time.Since(started).Seconds()*1000)
		}
	}
	for _, taken := range times {
		medians = append(medians, slices.Sorted(slices.Values(taken))[len(taken)/2])
	}
	return medians, nil
}
