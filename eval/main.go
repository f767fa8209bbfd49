// Command eval measures Sahayak through its HTTP API. See docs/evaluation.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "eval:", err)
		os.Exit(1)
	}
}

// run fails if it cannot measure, or if a probe or conversation fails. No figure fails it.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	o, err := parseOptions(args, stderr)
	if err != nil {
		return err
	}
	e, err := prepare(o, stderr)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(o.out, 0o755); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	evaluate := e.onOwnInstallation
	if o.url != "" {
		evaluate = e.onServer
	}
	if err := evaluate(ctx); err != nil {
		return err
	}

	if err := e.results.Print(stdout); err != nil {
		return err
	}
	paths, err := e.results.Save(o.out)
	if err != nil {
		return err
	}
	fmt.Fprintf(stdout, "\nWrote %s\n", strings.Join(paths, ", "))
	if failures := e.results.Failures(); len(failures) > 0 {
		return fmt.Errorf("probes and conversations that failed: %d", len(failures))
	}
	return nil
}
