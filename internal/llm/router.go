package llm

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"sahayak/internal/conversation"
	"sahayak/internal/keylock"
	"sahayak/internal/outbound"
	"sahayak/internal/run"
)

// Store is what the router needs from the database.
type Store interface {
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

	accounts        sync.Map // of *account, by principal
	cache           replyCache
	idempotencyKeys keylock.Map
}

// Open returns a Router over the stored providers.
func Open(ctx context.Context, config Config) (*Router, error) {
	stored, err := config.Store.Providers(ctx)
	if err != nil {
		return nil, err
	}
	var upstreams []*upstream
	for _, p := range config.Fixed {
		p.ID, p.Fixed = "provider_"+p.Name, true
		if err := p.complete(); err != nil {
			return nil, fmt.Errorf("provider %s: %w", p.Name, err)
		}
		upstreams = append(upstreams, newUpstream(p))
	}
	for _, p := range stored {
		upstreams = append(upstreams, newUpstream(p))
	}
	r := &Router{store: config.Store, outbound: config.Outbound, now: config.Now, observe: config.Observe, cache: newReplyCache()}
	r.catalog.Store(newCatalog(upstreams))
	return r, nil
}
