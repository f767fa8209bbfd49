package app

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"sahayak/internal/fault"
)

const (
	// A probe's result stands for probeLifetime: anyone may ask, and each probe is a write.
	probeLifetime = time.Second
	probeTimeout  = 2 * time.Second
)

var (
	errDraining   = fault.New(fault.CodeUnavailable, "the server is shutting down")
	errNoDatabase = fault.New(fault.CodeUnavailable, "the database cannot be read or written: the server's log has the cause")
)

// readiness says whether a load balancer should send requests here.
type readiness struct {
	probe    func(context.Context) error
	draining atomic.Bool

	mu     sync.Mutex
	latest *probe
}

// probe is one try of the database. Its fields are set before done is closed.
type probe struct {
	done  chan struct{}
	err   error
	ended time.Time
}

func (r *readiness) check() error {
	if r.draining.Load() {
		return errDraining
	}
	p := r.recentProbe()
	cause := context.DeadlineExceeded
	select {
	case <-p.done:
		if cause = p.err; cause == nil {
			return nil
		}
	case <-time.After(probeTimeout):
	}
	slog.Warn("not ready", "error", cause)
	return errNoDatabase
}

// recentProbe starts a probe unless one is under way or has just ended, so a
// database that hangs holds up one goroutine and no more.
func (r *readiness) recentProbe() *probe {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.latest == nil || r.latest.stale() {
		p := &probe{done: make(chan struct{})}
		r.latest = p
		go func() {
			defer close(p.done)
			ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
			defer cancel()
			p.err = r.probe(ctx)
			p.ended = time.Now()
		}()
	}
	return r.latest
}

func (p *probe) stale() bool {
	select {
	case <-p.done:
		return time.Since(p.ended) >= probeLifetime
	default:
		return false
	}
}
