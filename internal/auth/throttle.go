package auth

import (
	"context"
	"math"
	"time"

	"sahayak/internal/fault"
)

// How many wrong passwords are allowed within one window.
const (
	guessWindow       = 15 * time.Minute
	guessesPerAccount = 10
	guessesPerAddress = 50
)

// Allowance is how many guesses something may take within a window.
type Allowance struct {
	Name  string
	Limit int
}

// GuessStore counts guesses at passwords, for all servers together. A guess is
// counted before it is checked and given back if it was right, so that parallel
// guesses cannot exceed the limit.
type GuessStore interface {
	// TakeGuess counts one against every allowance, or against none if one is used
	// up: then it returns how long that lasts.
	TakeGuess(ctx context.Context, allowances []Allowance, window time.Duration) (wait time.Duration, err error)
	ReturnGuess(ctx context.Context, allowances []Allowance) error
}

func tooManyGuesses(wait time.Duration) error {
	refusal := fault.New(fault.CodeRateLimited, "too many wrong passwords: try again in %.0f min", math.Ceil(wait.Minutes()))
	refusal.RetryAfter = wait
	return refusal
}
