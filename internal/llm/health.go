package llm

import (
	"cmp"
	"sync"
	"time"

	"sahayak/internal/llm/wire"
)

const (
	failuresToRest = 3 // in a row
	restFor        = 30 * time.Second
	longestRest    = 10 * time.Minute
)

// Health is what this server has seen of a provider since either was last changed.
type Health struct {
	State     string    `json:"state" enum:"unknown,healthy,failing,resting" doc:"A resting provider is tried last."`
	LatencyMS float64   `json:"latencyMs" doc:"A moving average of the time to the first content."`
	Failures  int       `json:"consecutiveFailures"`
	LastError string    `json:"lastError,omitempty"`
	CheckedAt time.Time `json:"checkedAt,omitzero"`

	restsUntil time.Time
}

type monitor struct {
	mu     sync.Mutex
	health Health
}

func (m *monitor) succeeded(now time.Time, latency time.Duration) {
	const newest = 0.2
	m.mu.Lock()
	defer m.mu.Unlock()
	sample := milliseconds(latency)
	average := cmp.Or(m.health.LatencyMS, sample)
	m.health = Health{State: "healthy", LatencyMS: average + newest*(sample-average), CheckedAt: now}
}

func (m *monitor) failed(now time.Time, cause *wire.Error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	h := &m.health
	h.State, h.Failures, h.LastError, h.CheckedAt = "failing", h.Failures+1, forLog(cause), now
	rest := min(cause.RetryAfter, longestRest)
	if h.Failures >= failuresToRest || cause.Code == wire.NoQuota {
		rest = max(rest, restFor)
	}
	h.restsUntil = now.Add(rest)
}

func (m *monitor) read(now time.Time) Health {
	m.mu.Lock()
	health := m.health
	m.mu.Unlock()
	if health.State = cmp.Or(health.State, "unknown"); health.rests(now) {
		health.State = "resting"
	}
	return health
}

func (h Health) rests(now time.Time) bool { return now.Before(h.restsUntil) }

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
