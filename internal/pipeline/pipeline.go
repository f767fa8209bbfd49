// Package pipeline takes a customer's message through nine stages, each in a
// file of its own and each timed.
package pipeline

import (
	"context"
	"errors"
	"sync"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/assist"
	"sahayak/internal/auth"
	"sahayak/internal/conversation"
	"sahayak/internal/customer"
	"sahayak/internal/dialogue"
	"sahayak/internal/fault"
	"sahayak/internal/gate"
	"sahayak/internal/guard/safety"
	"sahayak/internal/run"
	"sahayak/internal/ticket"
)

var stages = [...]struct {
	run     func(*turn, context.Context) error
	latency func(*run.Latency) *float64
}{
	{(*turn).validate, func(l *run.Latency) *float64 { return &l.Validation }},
	{(*turn).sanitize, func(l *run.Latency) *float64 { return &l.Sanitization }},
	{(*turn).loadConfig, func(l *run.Latency) *float64 { return &l.ConfigLoad }},
	{(*turn).loadKnowledge, func(l *run.Latency) *float64 { return &l.KnowledgeLoad }},
	{(*turn).classify, func(l *run.Latency) *float64 { return &l.Classification }},
	{(*turn).checkSafety, func(l *run.Latency) *float64 { return &l.SafetyCheck }},
	{(*turn).act, func(l *run.Latency) *float64 { return &l.Action }},
	{(*turn).guard, func(l *run.Latency) *float64 { return &l.Guard }},
	{(*turn).log, func(l *run.Latency) *float64 { return &l.Logging }},
}

// Store is what the pipeline needs from the database.
type Store interface {
	customer.Directory
	ticket.Registry
	// Lock waits until nobody else holds the name, on any server.
	Lock(ctx context.Context, name string) (unlock func(), err error)
	// Latest also sees turns that are still queued.
	Latest(ctx context.Context, conversationID string) (conversation.Latest, error)
	UnresolvedTickets(ctx context.Context, conversationID string) ([]ticket.Ticket, error)
	// Replay returns nil for an idempotency key that is new or has expired.
	Replay(ctx context.Context, key []byte) (*conversation.Replay, error)
	// Append queues a turn, and waits for its commit if it is durable.
	Append(ctx context.Context, turn *conversation.Turn) error
}

// Agents finds an agent's current snapshot.
type Agents interface {
	Get(id string) (*agent.Snapshot, error)
}

// Pipeline answers messages. Its exported fields must be set before use.
type Pipeline struct {
	Agents     Agents
	Store      Store
	Identities auth.Identities
	Gate       *gate.Gate
	Assistant  *assist.Assistant
	Now        func() time.Time
	// Observe, if set, hears of each turn that went through every stage.
	Observe func(action agent.Action, latency *run.Latency, ended time.Time)
	// The switches exist for an ablation; serving leaves them false.
	NoSafety, NoGuard bool
}

// turn is one message on its way through the stages.
type turn struct {
	*Pipeline
	request *Request
	mode    safety.Mode
	vouched customer.Contact
	session conversation.Session
	talk    dialogue.Turn
	record  conversation.Turn

	// model is nil for an agent without one, and draft is its wording of the reply.
	model *assist.Turn
	draft string

	// replayed is the reply to an earlier request with the same idempotency key.
	replayed *Response
	// kept is this turn's reply as its repeats will get it.
	kept *Response
	// lap is when the current stage began.
	started, lap time.Time
	unlocks      []func()
}

// spareTurns saves a sixth of what a plain answer allocates. Nothing may point into
// a turn once it is taken.
var spareTurns = sync.Pool{New: func() any { return new(turn) }}

// Run answers one message.
func (p *Pipeline) Run(ctx context.Context, request *Request) (*Response, error) {
	const attempts = 3
	for range attempts {
		t := spareTurns.Get().(*turn)
		t.Pipeline, t.request = p, request
		response, err := t.take(ctx)
		*t = turn{}
		spareTurns.Put(t)
		if !errors.Is(err, conversation.ErrOvertaken) {
			return response, err
		}
	}
	return nil, fault.New(fault.CodeUnavailable, "the conversation is busy: send the message again")
}

func (t *turn) take(ctx context.Context) (*Response, error) {
	defer func() {
		for _, unlock := range t.unlocks {
			unlock()
		}
	}()
	t.started = time.Now()
	t.lap = t.started
	for _, stage := range stages {
		if err := stage.run(t, ctx); err != nil || t.replayed != nil {
			return t.replayed, err
		}
		t.endLap(stage.latency(&t.record.Run.Latency))
	}
	if t.Observe != nil {
		t.Observe(t.record.Run.Action, &t.record.Run.Latency, t.lap)
	}
	if t.kept != nil {
		return t.kept, nil
	}
	return t.response(), nil
}

// endLap adds the time since the last lap to a stage's latency.
func (t *turn) endLap(latency *float64) {
	elapsed := time.Since(t.started)
	*latency = milliseconds(elapsed - t.lap.Sub(t.started))
	t.lap, t.record.Run.Latency.Total = t.started.Add(elapsed), milliseconds(elapsed)
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// hold takes a lock until the turn ends.
func (t *turn) hold(ctx context.Context, name string) error {
	unlock, err := t.Store.Lock(ctx, name)
	if err == nil {
		t.unlocks = append(t.unlocks, unlock)
	}
	return err
}
