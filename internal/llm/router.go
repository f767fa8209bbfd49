package llm

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"sahayak/internal/conversation"
	"sahayak/internal/outbound"
	"sahayak/internal/run"
)

// Store is what the router needs from the database.
type Store interface {
	// Lock waits until nobody else holds the name, on any server.
	Lock(ctx context.Context, name string) (unlock func(), err error)
	// Shared reports whether other servers use the database too.
	Shared() bool
	// Providers returns them oldest first, with their keys.
	Providers(ctx context.Context) ([]Provider, error)
	SaveProvider(ctx context.Context, p Provider) error
	DeleteProvider(ctx context.Context, id string) error
	// RecordCall logs a run and adds to the usage, together. With a replay it
	// keeps that too, and waits for the commit.
	RecordCall(ctx context.Context, r *run.Run, usage UsageRow, replay *conversation.Replay) error
	// Replay returns nil for an idempotency key that is new or has expired.
	Replay(ctx context.Context, key []byte) (*conversation.Replay, error)
	Usage(ctx context.Context, query UsageQuery) ([]UsageRow, error)
	// HoldBudget holds a claim for a principal if admit allows it, given what has been
	// spent since an instant and what every server holds.
	HoldBudget(ctx context.Context, principal string, since time.Time, claim Spend, admit func(spent, held Spend) error) (release func(), err error)
	// AddPurge counts a purge of a principal's cache, and Purges returns all the counts.
	AddPurge(ctx context.Context, principal string) (count int64, err error)
	Purges(ctx context.Context) (map[string]int64, error)
}

// Config is what a Router works with.
type Config struct {
	Store    Store
	Outbound *outbound.Client
	Now      func() time.Time
	// Fixed providers serve beside the stored ones.
	Fixed []Provider
	// Observe, if set, hears of each call as it is logged.
	Observe func(UsageRow)
}

// Router is the one way to a model. It is safe for concurrent use.
type Router struct {
	store    Store
	outbound *outbound.Client
	now      func() time.Time
	observe  func(UsageRow)

	// A call loads the catalog; an edit builds a new one and swaps it in.
	catalog atomic.Pointer[catalog]
	editing sync.Mutex
	// purges counts those that this cache has undergone. editing guards it.
	purges map[string]int64

	accounts sync.Map // of *account, by principal
	cache    replyCache
}

// Open returns a Router over the stored providers.
func Open(ctx context.Context, config Config) (*Router, error) {
	var backends []*backend
	for _, p := range config.Fixed {
		p.ID, p.Fixed = "provider_"+p.Name, true
		if err := p.complete(); err != nil {
			return nil, fmt.Errorf("provider %s: %w", p.Name, err)
		}
		backends = append(backends, newBackend(p))
	}
	r := &Router{store: config.Store, outbound: config.Outbound, now: config.Now, observe: config.Observe, cache: newReplyCache()}
	r.catalog.Store(newCatalog(backends))
	return r, r.Refresh(ctx)
}

// Refresh takes up what other servers have done: edits of providers, and purges.
func (r *Router) Refresh(ctx context.Context) error {
	r.editing.Lock()
	defer r.editing.Unlock()
	purges, err := r.store.Purges(ctx)
	if err != nil {
		return err
	}
	for principal, count := range purges {
		if count != r.purges[principal] {
			r.forget(principal)
		}
	}
	r.purges = purges
	return r.reload(ctx)
}
