// Command faults runs the real binary through crashes, outages, hanging peers and
// overload, all on loopback, and says whether it kept its promises. It needs Linux.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"sahayak/scripts/internal/product"
)

var (
	selected = flag.String("scenarios", "kill,disk,hang,overload", "which to run; -postgres adds kill-postgres and restart-postgres")
	postgres = flag.Bool("postgres", false, "also run the scenarios on PostgreSQL, in a throw-away cluster")
	rounds   = flag.Int("rounds", 100, "how often a server is killed")
	duration = flag.Duration("duration", 2*time.Second, "length of each outage, flood and measurement")
	timed    = flag.Bool("timed", true, "hold the promises about time; turn it off on a busy machine")
	binary   = flag.String("binary", "", "`path` of a sahayak to run, in place of building one")
	timeout  = flag.Duration("timeout", 15*time.Minute, "give up after this long")
	verbose  = flag.Bool("v", false, "show the servers' logs")
)

// A scenario starts its servers in a lab, does them harm, and reports what came of it.
type scenario func(context.Context, *lab, *report) error

var scenarios = map[string]scenario{
	"kill":             kill,
	"disk":             fullDisk,
	"hang":             hang,
	"overload":         overload,
	"kill-postgres":    onPostgres(kill),
	"restart-postgres": onPostgres(restartDatabase),
}

func main() {
	flag.Parse()
	log.SetFlags(0)
	names := strings.FieldsFunc(*selected, func(r rune) bool { return r == ',' })
	if *postgres {
		names = append(names, "kill-postgres", "restart-postgres")
	}
	var r report
	err := runAll(names, &r)
	r.print(os.Stdout)
	if err := errors.Join(err, r.broken()); err != nil {
		log.Fatal(err)
	}
}

func runAll(names []string, r *report) (err error) {
	for _, name := range names {
		if _, known := scenarios[name]; !known {
			return fmt.Errorf("there is no scenario %q", name)
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, *timeout)
	defer cancel()

	dir, err := os.MkdirTemp("", "sahayak-faults")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	program := product.Binary(*binary)
	if program == "" {
		if program, err = product.Build(dir); err != nil {
			return err
		}
	}
	for _, name := range names {
		started := time.Now()
		r.scenario = name
		l := &lab{binary: program, dir: filepath.Join(dir, name)}
		if failure := errors.Join(scenarios[name](ctx, l, r), l.close()); failure != nil {
			if err = errors.Join(err, fmt.Errorf("%s: %w", name, failure)); ctx.Err() != nil {
				break
			}
		}
		log.Printf("%s took %v", name, time.Since(started).Round(time.Second))
	}
	return err
}

// pause sleeps, unless ctx ends first.
func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// until waits for a condition, which should come soon.
func until(ctx context.Context, what string, done func() bool) error {
	for deadline := time.Now().Add(30 * time.Second); !done(); {
		if time.Now().After(deadline) {
			return fmt.Errorf("waited in vain for %s", what)
		}
		if err := pause(ctx, 5*time.Millisecond); err != nil {
			return err
		}
	}
	return nil
}
