package auth

import (
	"context"
	"runtime"
	"time"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"

	"sahayak/internal/fault"
)

const (
	minPasswordLength = 10
	maxPasswordLength = 256
	// hashPatience is how long a password waits for its turn to be hashed.
	hashPatience = 10 * time.Second
)

// hashCost is OWASP's minimum for argon2id: 19 MiB, two passes, one lane.
var hashCost = &argon2id.Params{Memory: 19 << 10, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}

// hashing admits one hash at a time, so that a flood of sign-ins takes a bounded
// amount of memory and a single core.
var hashing = make(chan struct{}, 1)

func inTurn[T any](ctx context.Context, work func() (T, error)) (result T, err error) {
	select {
	case hashing <- struct{}{}:
		defer func() { <-hashing }()
		defer runtime.GC() // so that the next hash reuses the memory of this one
		return work()
	case <-time.After(hashPatience):
		return result, fault.New(fault.CodeUnavailable, "too many people are signing in: try again in a moment")
	case <-ctx.Done():
		return result, ctx.Err()
	}
}

// hashPassword checks a new password and returns the form in which it is stored.
func hashPassword(ctx context.Context, password string) (string, error) {
	if length := utf8.RuneCountInString(password); length < minPasswordLength || length > maxPasswordLength {
		return "", fault.Invalid("password", "must have %d to %d characters", minPasswordLength, maxPasswordLength)
	}
	return inTurn(ctx, func() (string, error) { return argon2id.CreateHash(password, hashCost) })
}

// passwordMatches takes as long for an unknown user, whose hash is empty, as for
// a known one.
func passwordMatches(ctx context.Context, password, hash string) (bool, error) {
	return inTurn(ctx, func() (bool, error) {
		if hash == "" {
			_, err := argon2id.CreateHash(password, hashCost)
			return false, err
		}
		return argon2id.ComparePasswordAndHash(password, hash)
	})
}
