package agent

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"sahayak/internal/fault"
	"sahayak/internal/keylock"
)

// Store keeps every version of every agent.
type Store interface {
	// Lock waits until nobody else holds the name, on any server.
	Lock(ctx context.Context, name string) (unlock func(), err error)
	// AgentHeads covers the named agents, or all if none is named.
	AgentHeads(ctx context.Context, only ...string) (map[string]Head, error)
	// Agent returns a version of an agent; version 0 means the current one.
	Agent(ctx context.Context, id string, version int) (*Definition, error)
	// SaveAgent stores the changes as a revision. It fails with a conflict unless
	// the stored version is the one just before.
	SaveAgent(ctx context.Context, id string, revision Revision, changes []Change) error
	DeleteAgent(ctx context.Context, id string) error
}

// Registry serves each agent's current Snapshot and makes new ones.
type Registry struct {
	store    Store
	compiler Compiler
	now      func() time.Time

	// loading is held from when a version is read or stored until it serves.
	loading keylock.Map
	swap    sync.Mutex
	serving atomic.Pointer[map[string]*Snapshot]
}

// OpenRegistry loads and compiles the stored agents.
func OpenRegistry(ctx context.Context, store Store, compiler Compiler, now func() time.Time) (*Registry, error) {
	r := &Registry{store: store, compiler: compiler, now: now}
	r.serving.Store(&map[string]*Snapshot{})
	return r, r.Refresh(ctx)
}

// Get returns an agent's current Snapshot. The id may be empty while there is
// exactly one agent.
func (r *Registry) Get(id string) (*Snapshot, error) {
	serving := *r.serving.Load()
	if s, ok := serving[id]; ok {
		return s, nil
	}
	if id != "" {
		return r.load(context.Background(), id) // another server may have just created it
	}
	if len(serving) == 1 {
		for _, s := range serving {
			return s, nil
		}
	}
	return nil, fault.Invalid("agentId", "is required unless there is exactly one agent")
}

// All returns the current snapshots in order of id.
func (r *Registry) All() []*Snapshot {
	return slices.SortedFunc(maps.Values(*r.serving.Load()), func(a, b *Snapshot) int { return cmp.Compare(a.ID, b.ID) })
}

// AllowsOrigin reports whether any agent may be called from a site.
func (r *Registry) AllowsOrigin(origin string) bool {
	for _, a := range *r.serving.Load() {
		if a.Settings.AllowsOrigin(origin) {
			return true
		}
	}
	return false
}

// Create stores d as a new agent and starts serving it.
func (r *Registry) Create(ctx context.Context, d *Definition, by Revision) (*Snapshot, error) {
	return r.commit(ctx, &Snapshot{}, d, by)
}

// Edit applies change to a copy of an agent's definition. Once it has returned
// the new version is stored and serving; on any error the old one still is.
func (r *Registry) Edit(ctx context.Context, id string, by Revision, change func(*Definition) error) (*Snapshot, error) {
	unlock, err := r.store.Lock(ctx, "agent "+id)
	if err != nil {
		return nil, err
	}
	defer unlock()
	current, err := r.load(ctx, id)
	if err != nil {
		return nil, err
	}
	draft := current.Draft()
	if err := change(draft); err != nil {
		return nil, err
	}
	return r.commit(ctx, current, draft, by)
}

// Preview compiles what Edit would serve, and stores nothing of it.
func (r *Registry) Preview(ctx context.Context, current *Snapshot, change func(*Definition) error) (*Snapshot, error) {
	draft := current.Draft()
	if err := change(draft); err != nil {
		return nil, err
	}
	return r.compiler.Compile(ctx, draft, current)
}

// Check returns the error that Edit would, and trains and stores nothing.
func (r *Registry) Check(current *Snapshot, change func(*Definition) error) error {
	draft := current.Draft()
	if err := change(draft); err != nil {
		return err
	}
	_, err := r.compiler.untrained(draft, current)
	return err
}

// Restore makes an earlier version current, as a new version.
func (r *Registry) Restore(ctx context.Context, id string, version int, by Revision) (*Snapshot, error) {
	earlier, err := r.store.Agent(ctx, id, version)
	if err != nil {
		return nil, err
	}
	return r.Edit(ctx, id, by, func(d *Definition) error {
		earlier.Policy.Halted = d.Policy.Halted // a rollback must not move the kill switch
		*d = *earlier
		return nil
	})
}

// Delete removes an agent with its versions and orders. Its runs and tickets stay.
func (r *Registry) Delete(ctx context.Context, id string) error {
	unlock, err := r.loading.Lock(ctx, id)
	if err != nil {
		return err
	}
	defer unlock()
	if err := r.store.DeleteAgent(context.WithoutCancel(ctx), id); err != nil {
		return err
	}
	r.publish(func(serving map[string]*Snapshot) { delete(serving, id) })
	return nil
}

func (r *Registry) commit(ctx context.Context, current *Snapshot, draft *Definition, by Revision) (*Snapshot, error) {
	changes := Diff(&current.Definition, draft)
	if len(changes) == 0 {
		return current, nil
	}
	draft.Version = current.Version + 1
	next, err := r.compiler.Compile(ctx, draft, current)
	if err != nil {
		return nil, err
	}
	// From here on, a caller who hangs up must not part what is stored from what serves.
	ctx = context.WithoutCancel(ctx)
	by.Version, by.CreatedAt = draft.Version, r.now().UTC()
	next.head = by.Head()
	unlock, err := r.loading.Lock(ctx, draft.ID)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := r.store.SaveAgent(ctx, draft.ID, by, changes); err != nil {
		return nil, err
	}
	r.publish(func(serving map[string]*Snapshot) { serving[draft.ID] = next })
	if next.fingerprint != current.fingerprint {
		r.pruneModels(ctx)
	}
	return next, nil
}

func (r *Registry) publish(change func(map[string]*Snapshot)) {
	r.swap.Lock()
	defer r.swap.Unlock()
	serving := maps.Clone(*r.serving.Load())
	change(serving)
	r.serving.Store(&serving)
}

func (r *Registry) pruneModels(ctx context.Context) {
	var inUse []string
	for _, s := range r.All() {
		inUse = append(inUse, s.fingerprint)
	}
	if err := r.compiler.Models.prune(ctx, inUse); err != nil {
		slog.WarnContext(ctx, "unused models were not deleted", "error", err)
	}
}
