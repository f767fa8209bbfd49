package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	customers = 8
	// backlog is how many conversations a customer leaves half finished, for a fault to hit.
	backlog = 4

	conflict = "with status 409"
)

// traffic is what customers and staff do while faults happen. It keeps a ledger
// of all that the servers acknowledge.
type traffic struct {
	*lab
	answers  answers
	outcomes tally
	// faults counts those that have happened, and finished the jobs that are done.
	faults, finished atomic.Int64

	stopping atomic.Bool
	group    *errgroup.Group

	mu   sync.Mutex
	jobs []job
}

// job is one conversation with the workshop, and what was acknowledged of it.
type job struct {
	// name is its job number, its session id and the text of the staff's reply.
	name, request, conversationID string
	// askedAt is how many faults had happened when the bot asked for the job number.
	askedAt int64
	// interrupted means that a fault came between that question and its answer.
	interrupted bool

	ticketID, callID string
	// status is what its approver was told, if the answer arrived.
	status string
}

type reply struct {
	ConversationID, Awaiting, TicketID string
	ToolInvocation                     struct{ CallID string }
}

// startTraffic returns a context that ends if the traffic fails.
func (l *lab) startTraffic(ctx context.Context) (*traffic, context.Context) {
	t := &traffic{lab: l}
	t.group, ctx = errgroup.WithContext(ctx)
	for i := range customers {
		t.group.Go(func() error { return t.customer(ctx, []string{reportFault, bookVisit}[i%2]) })
	}
	for _, s := range l.servers {
		t.group.Go(func() error {
			for !t.stopping.Load() && ctx.Err() == nil {
				t.answers.ask(s.Load())
			}
			return nil
		})
	}
	return t, ctx
}

// stop lets customers finish what they have begun.
func (t *traffic) stop() error {
	t.stopping.Store(true)
	return t.group.Wait()
}

// awaitProgress returns once more jobs have been done.
func (t *traffic) awaitProgress(ctx context.Context) error {
	before := t.finished.Load()
	return until(ctx, "a customer to be served", func() bool { return t.finished.Load() > before })
}

func (t *traffic) customer(ctx context.Context, wish string) error {
	var open []job
	for !t.stopping.Load() || len(open) > 0 {
		if len(open) > backlog || t.stopping.Load() {
			if err := t.finish(ctx, open[0]); err != nil {
				return err
			}
			open = open[1:]
			continue
		}
		// An Idempotency-Key would make the turn durable by itself, so this one has
		// none. Whoever gets no answer starts another conversation.
		j := job{name: "JOB-" + strings.Map(toLetter, rand.Text()[:12]), request: wish}
		var asked reply
		switch err := t.attempt(ctx, request{pattern: "POST /api/run", body: message(workshop, j.name, wish)}, &asked); {
		case err == nil && asked.Awaiting == "job":
			j.conversationID, j.askedAt = asked.ConversationID, t.faults.Load()
			open = append(open, j)
		case err == nil:
			return fmt.Errorf("%q was not asked for its job: %+v", wish, asked)
		case !isPassing(err):
			return err
		}
	}
	return nil
}

// toLetter keeps job numbers from looking like anything that is masked.
func toLetter(r rune) rune { return 'a' + r%26 }

// finish answers the bot's question, and then does the staff's part.
func (t *traffic) finish(ctx context.Context, j job) error {
	var done reply
	err := t.insist(ctx, request{pattern: "POST /api/run", body: message(workshop, j.name, j.name), idempotencyKey: j.name}, &done)
	j.interrupted = t.faults.Load() > j.askedAt
	switch j.ticketID, j.callID = done.TicketID, done.ToolInvocation.CallID; {
	case err != nil || !j.resumed():
	case j.request == reportFault:
		err = t.insist(ctx, request{pattern: "POST /api/tickets/" + j.ticketID + "/reply", body: fmt.Sprintf(`{"text": %q}`, j.name), idempotencyKey: j.name}, nil)
	default:
		var call struct{ Status string }
		err = t.insist(ctx, request{pattern: "POST /api/gate/approvals/" + j.callID + "/approve", body: "{}", key: t.approver}, &call)
		if j.status = call.Status; outcomeFrom(err) == conflict {
			err = nil // an earlier attempt got through
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.jobs = append(t.jobs, j)
	t.finished.Add(1)
	return err
}

// resumed reports whether the job number was taken as the answer that it was.
func (j job) resumed() bool {
	if j.request == reportFault {
		return j.ticketID != ""
	}
	return j.callID != "" && j.ticketID == ""
}

// insist repeats a request until the server answers it.
func (t *traffic) insist(ctx context.Context, r request, out any) (err error) {
	timeout := until(ctx, r.pattern, func() bool {
		err = t.attempt(ctx, r, out)
		return !isPassing(err)
	})
	return errors.Join(err, timeout)
}

func (t *traffic) attempt(ctx context.Context, r request, out any) error {
	if err := pause(ctx, 5*time.Millisecond); err != nil {
		return err
	}
	err := t.send(ctx, r, out)
	t.outcomes.add(outcomeFrom(err))
	return err
}

// isPassing reports whether a client would try again.
func isPassing(err error) bool {
	outcome := outcomeFrom(err)
	return outcome == refused || outcome == cutOff || strings.HasPrefix(outcome, "with status 5")
}
