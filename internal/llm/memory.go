package llm

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/maypok86/otter/v2"

	"sahayak/internal/conversation"
	"sahayak/internal/llm/wire"
	"sahayak/internal/secret"
)

// CacheOutcome says what the cache did for a call.
type CacheOutcome string

// With Bypass the cache was not consulted.
const (
	Hit    CacheOutcome = "hit"
	Miss   CacheOutcome = "miss"
	Bypass CacheOutcome = "bypass"
)

const cacheBytes = 64 << 20

// keptReply is a whole answer, as it was sent.
type keptReply struct {
	Served
	Body []byte

	keptAt   time.Time
	lifetime time.Duration
}

type cacheKey struct {
	principal string
	endpoint  wire.Endpoint
	masked    bool
	request   [sha256.Size]byte
}

type replyCache = *otter.Cache[cacheKey, *keptReply]

func newReplyCache() replyCache {
	return otter.Must(&otter.Options[cacheKey, *keptReply]{
		MaximumWeight:    cacheBytes,
		Weigher:          func(_ cacheKey, kept *keptReply) uint32 { return uint32(cap(kept.Body)) + 256 },
		ExpiryCalculator: otter.ExpiryWritingFunc(func(e otter.Entry[cacheKey, *keptReply]) time.Duration { return e.Value.lifetime }),
	})
}

// Purge empties a principal's cache on every server, and returns how many replies
// this one held.
func (r *Router) Purge(ctx context.Context, principal string) (int, error) {
	r.editing.Lock()
	defer r.editing.Unlock()
	count, err := r.store.AddPurge(ctx, principal)
	if err != nil {
		return 0, err
	}
	r.purges[principal] = count
	return r.forget(principal), nil
}

func (r *Router) forget(principal string) (purged int) {
	for key := range r.cache.Keys() {
		if key.principal == principal {
			r.cache.Invalidate(key)
			purged++
		}
	}
	return purged
}

// memory is what the cache and the idempotency keys know of a request.
type memory struct {
	found     *keptReply
	key       cacheKey
	replayKey []byte
	unlock    func()
}

// recall looks for an earlier reply from within the chain. A call with an
// idempotency key first waits for any other that has the same.
func (c *Call) recall(ctx context.Context, body []byte, chain []target) (m memory, err error) {
	m.unlock = func() {}
	cached := c.limits.CacheSeconds > 0 && !c.NoCache
	if c.keep = cached || c.IdempotencyKey != ""; !c.keep {
		return m, nil
	}
	m.key = cacheKey{c.Run.Principal, c.request.Endpoint, c.limits.Mask, sha256.Sum256(body)}
	allowed := func(kept *keptReply) bool {
		return slices.ContainsFunc(chain, func(t target) bool { return t.served() == kept.Served })
	}

	if c.IdempotencyKey != "" {
		m.replayKey = secret.Digest("model\x00" + c.Run.Principal + "\x00" + c.IdempotencyKey)
		unlock, err := c.router.store.Lock(ctx, string(m.replayKey))
		if err != nil && ctx.Err() != nil {
			err = errHungUp
		}
		if err != nil {
			return m, err
		}
		m.unlock = unlock
		replay, err := c.router.store.Replay(ctx, m.replayKey)
		if err != nil {
			return m, err
		}
		if replay != nil {
			if err := json.Unmarshal(replay.Response, &m.found); err != nil {
				return m, err
			}
			if !bytes.Equal(replay.Request, m.key.request[:]) || !allowed(m.found) {
				return m, wire.Fail(http.StatusConflict, "idempotency_conflict", "Idempotency-Key: was used for another request, provider or region")
			}
			c.Detail.Replayed = true
			return m, nil
		}
	}
	if cached {
		c.Detail.Cache = Miss
		if kept, ok := c.router.cache.GetIfPresent(m.key); ok && allowed(kept) && c.router.now().Sub(kept.keptAt) < c.cacheLifetime() {
			m.found, c.Detail.Cache = kept, Hit
		}
	}
	return m, nil
}

func (c *Call) cacheLifetime() time.Duration {
	return time.Duration(c.limits.CacheSeconds) * time.Second
}

func (c *Call) repeat(kept *keptReply) ([]byte, error) {
	if c.Detail.Served = kept.Served; c.request.Stream {
		return kept.Body, hungUp(c.Sink.Send(kept.Body))
	}
	return kept.Body, nil
}

// remember caches a whole reply, and returns it as a replay if one is to be stored.
func (c *Call) remember(m memory, reply []byte) (*conversation.Replay, error) {
	if !c.keep || c.Detail.Replayed {
		return nil, nil
	}
	kept := &keptReply{c.Detail.Served, reply, c.router.now(), c.cacheLifetime()}
	if c.Detail.Cache == Miss {
		c.router.cache.Set(m.key, kept)
	}
	if m.replayKey == nil {
		return nil, nil
	}
	encoded, err := json.Marshal(kept)
	return &conversation.Replay{Key: m.replayKey, Request: m.key.request[:], Response: encoded}, err
}
