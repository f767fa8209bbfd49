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
// whose agents or connections need more gets more, or the collector would never rest.
// GOMEMLIMIT takes the place of all this.
func limitMemory(ctx context.Context) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	for tick := time.Tick(250 * time.Millisecond); ; {
		live, overhead := memoryInUse()
		debug.SetMemoryLimit(max(heapBudget, live*3/2, live*5/4+overhead))
		select {
		case <-tick:
		case <-ctx.Done():
			return
		}
	}
}

// memoryInUse returns the live heap, and what else counts against the limit but
// cannot be collected, such as the stack of each connection.
func memoryInUse() (live, overhead int64) {
	samples := []metrics.Sample{
		{Name: "/gc/heap/live:bytes"},
		{Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
	}
	metrics.Read(samples)
	bytes := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	return bytes(0), bytes(1) - bytes(2) - bytes(3) - bytes(4)
}
