package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
	"sahayak/internal/ident"
	"sahayak/internal/run"
)

const followPause = 500 * time.Millisecond

// followLogs shows the latest runs and then each new one, until it is interrupted.
func followLogs(cmd *cobra.Command, c *client.Client, backlog uint) error {
	if flagText(cmd, "to") != "" {
		return misuse(errors.New("--follow has no end, so it takes no --to"))
	}
	path := logFilters.on(cmd, "/api/logs/tail")
	tail, err := client.Get[logTail](cmd.Context(), c, path)
	if err == nil && backlog > 0 {
		earlier := client.Query(logFilters.on(cmd, "/api/logs"), "to", tail.Next.Time().Format(time.RFC3339Nano))
		tail.Items, _, err = firstOf[run.Run](cmd, c, earlier, backlog)
		slices.Reverse(tail.Items)
	}
	if err != nil {
		return err
	}
	if !wantsJSON(cmd) {
		fmt.Fprintln(cmd.OutOrStdout(), logHeader)
	}
	// A slow run can be both among the latest and still to arrive.
	shown := map[ident.ID]bool{}
	for _, r := range tail.Items {
		shown[r.is.ID] = true
	}
	for err = printRuns(cmd, tail.Items); err == nil; {
		if tail, err = tail.next(cmd, c, path); err == nil {
			err = printRuns(cmd, slices.DeleteFunc(tail.Items, func(r verbatim[run.Run]) bool { return shown[r.is.ID] }))
		}
	}
	if errors.Is(err, context.Canceled) {
		return nil // the usual way to end
	}
	return err
}

// logTail is run.Tail, with each run as the server wrote it.
type logTail struct {
	Items []verbatim[run.Run]
	Next  ident.ID
	More  bool
}

// next returns the piece after t, and waits for a server that is away.
func (t logTail) next(cmd *cobra.Command, c *client.Client, path string) (logTail, error) {
	for away := false; ; away = true {
		if away || !t.More {
			if err := client.Pause(cmd.Context(), followPause); err != nil {
				return t, err
			}
		}
		next, err := client.Get[logTail](cmd.Context(), c, client.Query(path, "cursor", t.Next.String()))
		switch {
		case err == nil && away:
			note(cmd, "The server is back.")
			return next, nil
		case err == nil || exitCode(err) != exitNoServer:
			return next, err
		case !away:
			note(cmd, "%v\nWaiting for it; no run will be missed.", err)
		}
	}
}

func printRuns(cmd *cobra.Command, runs []verbatim[run.Run]) error {
	var lines strings.Builder
	for i := range runs {
		if !wantsJSON(cmd) {
			lines.WriteString(logLine(&runs[i].is) + "\n")
		} else if err := writeJSON(&lines, runs[i], ""); err != nil {
			return err
		}
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), lines.String())
	return err
}
