package outbound

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/sony/gobreaker/v2"
)

const (
	failuresToOpen = 10 // attempts in a row
	coolDown       = 10 * time.Second
	maxBreakers    = 4096
)

// breakers keeps a circuit breaker for each host and port.
type breakers struct {
	coolDown time.Duration

	mu     sync.Mutex
	byHost map[string]*gobreaker.CircuitBreaker[Response]
}

// guard runs send unless the host has been failing. A 5xx counts against the
// host, but is returned as the response it is.
func (b *breakers) guard(host string, send func() (Response, error)) (Response, error) {
	response, err := b.of(host).Execute(func() (Response, error) {
		response, err := send()
		if err == nil && response.Status >= http.StatusInternalServerError {
			err = errUnhealthy
		}
		return response, err
	})
	switch {
	case errors.Is(err, errUnhealthy):
		return response, nil
	case errors.Is(err, gobreaker.ErrOpenState), errors.Is(err, gobreaker.ErrTooManyRequests):
		return response, ErrCircuitOpen
	}
	return response, err
}

func (b *breakers) of(host string) *gobreaker.CircuitBreaker[Response] {
	b.mu.Lock()
	defer b.mu.Unlock()
	if breaker, ok := b.byHost[host]; ok {
		return breaker
	}
	if b.byHost == nil || len(b.byHost) >= maxBreakers {
		b.byHost = map[string]*gobreaker.CircuitBreaker[Response]{}
	}
	b.byHost[host] = gobreaker.NewCircuitBreaker[Response](gobreaker.Settings{
		Timeout:     b.coolDown,
		ReadyToTrip: func(counts gobreaker.Counts) bool { return counts.ConsecutiveFailures >= failuresToOpen },
		// These say nothing of the host's health, and their own message is the useful one.
		IsExcluded: func(err error) bool { return errors.Is(err, context.Canceled) || isPermanent(err) },
	})
	return b.byHost[host]
}
