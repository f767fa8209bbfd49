package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
)

// report is the table of promises.
type report struct {
	// scenario is the one that is running.
	scenario string
	rows     []row
}

type row struct{ scenario, promise, measured, kept string }

const brokenMark = "**no**"

// check records a promise, and what was measured of it.
func (r *report) check(promise string, kept bool, format string, args ...any) {
	mark := brokenMark
	if kept {
		mark = "yes"
	}
	r.rows = append(r.rows, row{r.scenario, promise, fmt.Sprintf(format, args...), mark})
}

// checkTime is check for a promise that a busy machine can break.
func (r *report) checkTime(promise string, kept bool, format string, args ...any) {
	if r.check(promise, kept, format, args...); !*timed {
		r.rows[len(r.rows)-1].kept = "not judged"
	}
}

// print writes the table in Markdown.
func (r *report) print(w io.Writer) {
	fmt.Fprintln(w, "\n| Scenario | Promise | Measured | Kept |\n|---|---|---|---|")
	for _, row := range r.rows {
		fmt.Fprintf(w, "| `%s` | %s | %s | %s |\n", row.scenario, row.promise, row.measured, row.kept)
	}
}

func (r *report) broken() error {
	if slices.ContainsFunc(r.rows, func(row row) bool { return row.kept == brokenMark }) {
		return fmt.Errorf("a promise was broken: see %s in the table", brokenMark)
	}
	return nil
}

// tally counts outcomes by name. It is safe for concurrent use.
type tally struct {
	mu     sync.Mutex
	counts map[string]int
}

func (t *tally) add(name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.counts == nil {
		t.counts = map[string]int{}
	}
	t.counts[name]++
}

func (t *tally) count(name string) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.counts[name]
}

// only reports whether there was no outcome but those named.
func (t *tally) only(names ...string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	for name := range t.counts {
		if !slices.Contains(names, name) {
			return false
		}
	}
	return true
}

func (t *tally) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(t.counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", t.counts[name], name))
	}
	return strings.Join(parts, ", ")
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
