package tool

import (
	"context"
	"fmt"

	"sahayak/internal/capacity"
)

// maxInFlight is how many calls of one tool may wait for another system.
const maxInFlight = 128

// bounded keeps a system that hangs from holding every request that the server
// has room for. A call that does not fit fails without being sent.
func bounded(run func(context.Context, Call) Result) func(context.Context, Call) Result {
	inFlight := &capacity.Pool{Size: maxInFlight}
	return func(ctx context.Context, call Call) Result {
		if !inFlight.Take(1) {
			return Result{Error: Unavailable, Cause: fmt.Errorf("%d calls are already waiting for this tool", maxInFlight)}
		}
		defer inFlight.Give(1)
		return run(ctx, call)
	}
}
