package auth

import (
	"math"
	"time"

	"github.com/maypok86/otter/v2"

	"sahayak/internal/fault"
)

// How many wrong passwords are allowed within one window.
const (
	guessWindow       = 15 * time.Minute
	guessesPerAccount = 10
	guessesPerAddress = 50
)

// throttle counts guesses. A guess is counted before it is checked and given back
// if it was right, so that parallel guesses cannot exceed the limit.
type throttle struct {
	limit   int
	windows *otter.Cache[string, guesses]
}

type guesses struct {
	count int
	until time.Time
}

func newThrottle(limit int) throttle {
	return throttle{limit, otter.Must(&otter.Options[string, guesses]{
		MaximumSize:      50_000,
		ExpiryCalculator: otter.ExpiryWriting[string, guesses](guessWindow),
	})}
}

func (t throttle) take(who string, now time.Time) (err error) {
	t.windows.Compute(who, func(g guesses, _ bool) (guesses, otter.ComputeOp) {
		if !now.Before(g.until) {
			g = guesses{until: now.Add(guessWindow)}
		}
		if g.count == t.limit {
			wait := g.until.Sub(now)
			refusal := fault.New(fault.CodeRateLimited, "too many wrong passwords: try again in %.0f min", math.Ceil(wait.Minutes()))
			refusal.RetryAfter, err = wait, refusal
			return g, otter.CancelOp
		}
		g.count++
		return g, otter.WriteOp
	})
	return err
}

func (t throttle) giveBack(who string) {
	t.windows.ComputeIfPresent(who, func(g guesses) (guesses, otter.ComputeOp) {
		g.count = max(g.count-1, 0)
		return g, otter.WriteOp
	})
}
