package llm

import (
	"cmp"
	"context"
	"errors"
	"time"

	"sahayak/internal/auth"
	"sahayak/internal/llm/wire"
	"sahayak/internal/run"
)

// Call is one request to a model, from its start to its entry in the log. The
// caller fills in what it knows, and then calls Do or Refuse, once.
type Call struct {
	Run    run.Run
	Detail Detail
	Steering
	IdempotencyKey string
	// NoCache neither reads nor fills the cache.
	NoCache bool
	// Sink takes the events of a request that asks for a stream.
	Sink Sink

	router  *Router
	limits  auth.ModelLimits
	request wire.Request
	started time.Time
	// keep is set if a streamed reply is needed whole afterwards.
	keep bool
	// said is the text of a streamed reply.
	said []byte
}

// Sink takes a stream's events. The first come once there is content, and by
// then the call's Detail names the provider. The closing event is the caller's to send.
type Sink interface {
	Send(events []byte) error
	// Flush is called whenever the provider is about to be waited for.
	Flush() error
}

// Begin starts a call on behalf of a principal.
func (r *Router) Begin(principal string, limits auth.ModelLimits, endpoint wire.Endpoint) *Call {
	return &Call{
		Run: run.Begin(run.Model, principal), Detail: Detail{Endpoint: endpoint, Cache: Bypass},
		router: r, limits: limits, started: time.Now(),
	}
}

// Refuse logs a call that could not be made, and returns why.
func (c *Call) Refuse(ctx context.Context, cause error) error {
	return cmp.Or(c.record(ctx, nil, nil, cause), cause)
}

// Do makes the call and logs it. It returns the reply, unless that went to the Sink.
func (c *Call) Do(ctx context.Context, request wire.Request) ([]byte, error) {
	c.request = request
	c.Detail.RequestedModel, c.Detail.Stream = request.Model[:min(len(request.Model), 200)], request.Stream
	c.Detail.Strategy = cmp.Or(c.Strategy, ByPriority)
	chain, err := c.router.catalog.Load().chain(request.Model, &c.limits, c.Steering, c.router.now())
	if err == nil && c.limits.Mask {
		err = c.request.Mask()
		c.Detail.Masked = err == nil
	}
	if err != nil {
		return nil, c.Refuse(ctx, err)
	}

	memory, err := c.recall(ctx, request.Body, chain)
	defer memory.unlock()
	if err != nil {
		return nil, c.Refuse(ctx, err)
	}
	var reply []byte
	if memory.found != nil {
		reply, err = c.repeat(memory.found)
	} else {
		settle, refused := c.router.reserve(ctx, c.Run.Principal, &c.limits, chain[0].model, &c.request)
		if refused != nil {
			return nil, c.Refuse(ctx, refused)
		}
		defer settle(&c.Detail)
		reply, err = c.tryInTurn(ctx, chain)
	}
	if err != nil {
		return nil, c.Refuse(ctx, err)
	}
	replay, err := c.remember(memory, reply)
	return reply, cmp.Or(c.record(ctx, reply, replay, err), err)
}

// tryInTurn goes down the chain until a provider answers, the request proves to
// be at fault, or part of an answer has left.
func (c *Call) tryInTurn(ctx context.Context, chain []target) ([]byte, error) {
	var worst *wire.Error
	for _, t := range chain {
		began := time.Now()
		a := attempt{Call: c, target: t, began: began}
		failure := a.make(ctx)
		if failure == nil {
			t.succeeded(c.router.now(), cmp.Or(a.firstContent, time.Since(began)))
			a.charge()
			return a.reply, nil
		}
		c.Detail.Failures = append(c.Detail.Failures, Failure{t.Name, t.Region, t.model.ID, forLog(failure), milliseconds(time.Since(began))})
		if !blamesRequest(failure) {
			t.failed(c.router.now(), failure)
		}
		if a.stream.Started || ctx.Err() != nil || errors.Is(failure, errHungUp) {
			// The provider bills for what it has done, whether or not anyone hears it.
			a.charge()
			return nil, failure
		}
		if worst == nil || failure.Code != wire.Unsupported {
			worst = failure
			c.Detail.Served = t.served()
		}
		if blamesRequest(failure) && failure.Code != wire.Unsupported {
			break
		}
	}
	return nil, worst
}
