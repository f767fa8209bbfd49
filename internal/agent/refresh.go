package agent

import (
	"context"
	"errors"
	"fmt"

	"sahayak/internal/fault"
)

// Head names an agent's current version. The time tells it from the same version
// of an agent that had the id before.
type Head struct {
	version int
	savedAt int64
}

// Head returns the Head of an agent whose latest revision this is.
func (r Revision) Head() Head { return Head{r.Version, r.CreatedAt.UnixMicro()} }

// Refresh brings every snapshot up to what is stored, which another server may
// have changed. That server stored its models, so nothing is trained again.
func (r *Registry) Refresh(ctx context.Context) error {
	stale, err := r.store.AgentHeads(ctx)
	if err != nil {
		return err
	}
	for id, s := range *r.serving.Load() {
		if stale[id] == s.head {
			delete(stale, id)
		} else {
			stale[id] = s.head // changed or deleted
		}
	}
	var errs []error
	for id := range stale {
		if _, err := r.load(ctx, id); err != nil && !fault.Is(err, fault.CodeNotFound) {
			errs = append(errs, fmt.Errorf("load agent %s: %w", id, err))
		}
	}
	return errors.Join(errs...)
}

// load serves the stored version of one agent, and returns it.
func (r *Registry) load(ctx context.Context, id string) (*Snapshot, error) {
	unlock, err := r.loading.Lock(ctx, id)
	if err != nil {
		return nil, err
	}
	defer unlock()
	heads, err := r.store.AgentHeads(ctx, id)
	if err != nil {
		return nil, err
	}
	head, exists := heads[id]
	current := (*r.serving.Load())[id]
	if !exists {
		if current != nil {
			r.publish(func(serving map[string]*Snapshot) { delete(serving, id) })
		}
		return nil, &fault.Error{Code: fault.CodeNotFound, Field: "agentId", Message: fault.NotFound("agent", id).Message}
	}
	if current != nil && current.head == head {
		return current, nil
	}
	d, err := r.store.Agent(ctx, id, head.version)
	if err != nil {
		return nil, err
	}
	next, err := r.compiler.Compile(ctx, d, current)
	if err != nil {
		return nil, err
	}
	next.head = head
	r.publish(func(serving map[string]*Snapshot) { serving[id] = next })
	return next, nil
}
