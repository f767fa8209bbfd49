package cli

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// heapBudget leaves room, within 200 MB resident, for SQLite's caches and the
// program itself.
const heapBudget = 96 << 20

// limitMemory makes the collector work harder near the budget. An installation
// whose agents need more gets more, or the collector would never rest.
// GOMEMLIMIT takes the place of all this.
func limitMemory(ctx context.Context) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for tick := time.Tick(250 * time.Millisecond); ; {
		metrics.Read(live)
		debug.SetMemoryLimit(max(heapBudget, int64(live[0].Value.Uint64())*3/2))
		select {
		case <-tick:
		case <-ctx.Done():
			return
		}
	}
}
