package store

import (
	"errors"
	"fmt"
	"time"

	"sahayak/internal/conversation"
)

// run is the one goroutine that commits turns. It returns once the queue is
// closed and empty.
func (q *queue) run() error {
	var batch []job
	for first := range q.jobs {
		if first.result == nil && len(q.jobs) < maxBatch {
			select {
			case <-q.urgent:
			case <-q.stopping:
			case <-time.After(linger):
			}
		}
		batch = q.settle(q.take(append(batch, first), maxBatch))
		if len(batch) > 0 {
			if err := q.persist(batch); err != nil {
				return err
			}
			batch = nil
		}
	}
	return nil
}

// take adds the jobs that are waiting, up to a limit.
func (q *queue) take(batch []job, limit int) []job {
	select {
	case <-q.urgent: // whoever asked is about to be served
	default:
	}
	for range min(len(q.jobs), limit-len(batch)) {
		batch = append(batch, <-q.jobs)
	}
	if len(q.jobs) > 0 {
		q.wake()
	}
	return batch
}

// settle commits a batch and tells those who wait. It returns the turns that
// failed and have no caller left to tell.
func (q *queue) settle(batch []job) (unsettled []job) {
	var turns []*encodedTurn
	for _, j := range batch {
		if j.turn != nil {
			turns = append(turns, j.turn)
		}
	}
	err := q.commit(turns)
	own, refused := errors.AsType[changeError](err)
	if (refused || errors.Is(err, conversation.ErrOvertaken)) && len(batch) > 1 {
		// One turn lost a race or was refused, which must not fail the others.
		half := len(batch) / 2
		return append(q.settle(batch[:half:half]), q.settle(batch[half:])...)
	}
	if refused {
		err = own.error
	} else if err != nil && !errors.Is(err, conversation.ErrOvertaken) {
		q.failures.Add(1)
		err = unavailable(err)
	}

	q.mu.Lock()
	defer q.mu.Unlock()
	unsettled = batch[:0]
	for _, j := range batch {
		switch {
		case j.result != nil:
			j.result <- err
		case err == nil:
			if j.turn.settled = true; q.pending[j.turn.run.ConversationID] == j.turn {
				delete(q.pending, j.turn.run.ConversationID)
			}
		default:
			if errors.Is(err, conversation.ErrOvertaken) {
				j.turn.stepAside()
			}
			unsettled = append(unsettled, j)
		}
	}
	clear(batch[len(unsettled):])
	return unsettled
}

// persist retries turns that were acknowledged until the database takes them.
// It gives up only if it still fails at shutdown.
func (q *queue) persist(batch []job) error {
	defer q.failing.Store(false)
	for batch = q.settle(batch); len(batch) > 0; {
		q.failing.Store(true)
		select {
		case <-q.stopping:
			for j := range q.jobs {
				batch = append(batch, j)
			}
			if batch = q.settle(batch); len(batch) > 0 {
				return fmt.Errorf("%d answered turns could not be logged", len(batch))
			}
		case <-time.After(retryPause):
			batch = q.settle(q.take(batch, len(batch)+queueCapacity))
		}
	}
	return nil
}
