package store

import (
	"sync"
	"sync/atomic"
	"time"

	"sahayak/internal/conversation"
	"sahayak/internal/fault"
)

const (
	queueCapacity = 2048
	maxBatch      = 512
	// linger is how long turns that nobody waits for may gather into a batch.
	linger = 5 * time.Millisecond
	// maxLag bounds what a crash can lose: while a turn has been queued for longer,
	// every new one waits for its commit.
	maxLag = 15 * time.Millisecond
	// patience is how long a caller waits for room in a full queue.
	patience   = 2 * time.Second
	retryPause = 250 * time.Millisecond
)

var errNotStored = fault.New(fault.CodeUnavailable, "the database cannot take this right now: try again shortly")

// job is a turn to commit, or, without one, a wish to know that all earlier
// jobs are committed. Its caller waits if it has a result channel.
type job struct {
	turn   *encodedTurn
	result chan error
}

// queue commits turns in batches, in the order in which they came. It never
// drops one that it has accepted.
type queue struct {
	commit func([]*encodedTurn) error
	jobs   chan job
	// alwaysWait makes every turn durable, since no other server can see this queue.
	alwaysWait bool
	// urgent wakes a lingering writer.
	urgent   chan struct{}
	stopping chan struct{}
	stopped  chan error

	// failing is set while accepted turns cannot be committed. New ones are refused.
	failing atomic.Bool
	// failures counts the commits that the database refused.
	failures atomic.Int64

	// gate keeps close from shutting jobs under a sender.
	gate   sync.RWMutex
	closed bool

	mu sync.Mutex
	// pending has each conversation's latest turn, until it is committed.
	pending map[string]*encodedTurn
	// unawaited are the turns that nobody waits for, from the oldest that is not settled.
	unawaited []*encodedTurn
}

func startQueue(commit func([]*encodedTurn) error) *queue {
	q := &queue{
		commit:   commit,
		jobs:     make(chan job, queueCapacity),
		urgent:   make(chan struct{}, 1),
		stopping: make(chan struct{}),
		stopped:  make(chan error, 1),
		pending:  map[string]*encodedTurn{},
	}
	go func() { q.stopped <- q.run() }()
	return q
}

// append queues a turn. If it is not durable, latest returns it meanwhile.
func (q *queue) append(turn *encodedTurn, durable bool) error {
	if durable || q.alwaysWait {
		return q.await(turn)
	}
	turn.queuedAt = time.Now()
	q.mu.Lock()
	if q.lag(turn.queuedAt) > maxLag {
		q.mu.Unlock()
		return q.await(turn)
	}
	earlier := q.pending[turn.run.ConversationID]
	q.pending[turn.run.ConversationID], q.unawaited = turn, append(q.unawaited, turn)
	q.mu.Unlock()
	err := q.send(job{turn: turn})
	if err != nil {
		q.mu.Lock()
		defer q.mu.Unlock()
		turn.settled = true
		if delete(q.pending, turn.run.ConversationID); earlier != nil && !earlier.settled {
			q.pending[turn.run.ConversationID] = earlier
		}
	}
	return err
}

// lag is the age of the oldest turn that a crash would lose. The caller holds mu.
func (q *queue) lag(now time.Time) time.Duration {
	for len(q.unawaited) > 0 {
		if oldest := q.unawaited[0]; !oldest.settled {
			return now.Sub(oldest.queuedAt)
		}
		q.unawaited[0], q.unawaited = nil, q.unawaited[1:]
	}
	return 0
}

// flush returns once everything queued so far is committed.
func (q *queue) flush() error {
	q.mu.Lock()
	idle := len(q.pending) == 0
	q.mu.Unlock()
	if idle {
		return nil
	}
	return q.await(nil)
}

func (q *queue) latest(conversationID string) (conversation.Latest, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if turn := q.pending[conversationID]; turn != nil {
		return turn.latest, true
	}
	return conversation.Latest{}, false
}

func (q *queue) await(turn *encodedTurn) error {
	j := job{turn: turn, result: make(chan error, 1)}
	if err := q.send(j); err != nil {
		return err
	}
	q.wake()
	return <-j.result
}

func (q *queue) wake() {
	select {
	case q.urgent <- struct{}{}:
	default:
	}
}

func (q *queue) send(j job) error {
	q.gate.RLock()
	defer q.gate.RUnlock()
	if q.closed || q.failing.Load() {
		return errNotStored
	}
	select {
	case q.jobs <- j:
		return nil
	default:
	}
	select {
	case q.jobs <- j:
		return nil
	case <-time.After(patience):
		return errNotStored
	}
}

// close commits what is queued. It fails if the database will not take it.
func (q *queue) close() error {
	close(q.stopping)
	q.gate.Lock()
	q.closed = true
	close(q.jobs)
	q.gate.Unlock()
	return <-q.stopped
}
