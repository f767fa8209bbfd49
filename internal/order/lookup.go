package order

import (
	"context"
	"errors"
	"slices"
	"time"

	"sahayak/internal/customer"
)

// An order takes this many wrong guesses at its owner within GuessWindow, from
// all conversations together.
const (
	MaxGuesses  = 5
	GuessWindow = time.Hour
)

// The ways in which a lookup is refused. None tells whether the order exists.
var (
	ErrProofNeeded    = errors.New("the phone or e-mail on the order is needed")
	ErrNoMatch        = errors.New("no order has this number and contact")
	ErrTooManyGuesses = errors.New("too many wrong guesses at this order")
)

// Claim is who the asker says they are.
type Claim struct {
	Contact customer.Contact
	// Trusted means that the contact is no guess: the store vouched for it, or
	// it has matched this order before.
	Trusted bool
}

// Query asks for one order on someone's behalf.
type Query struct {
	AgentID string
	Number  Number
	Claim   Claim
	// Test keeps guesses apart, so that testing cannot lock a customer out.
	Test bool
}

// Store keeps imported orders and counts guesses.
type Store interface {
	// Lock waits until nobody else holds the name, on any server.
	Lock(ctx context.Context, name string) (unlock func(), err error)
	// OrdersByCore returns the agent's orders whose numbers have that Core.
	OrdersByCore(ctx context.Context, agentID, core string) ([]Order, error)
	Guesses(ctx context.Context, target string, since time.Time) (int, error)
	AddGuess(ctx context.Context, target string, at time.Time) error
}

// Finder looks orders up and enforces ownership, whatever their source.
type Finder struct {
	store Store
	now   func() time.Time
}

// NewFinder returns a Finder that counts guesses in store.
func NewFinder(store Store, now func() time.Time) *Finder {
	return &Finder{store: store, now: now}
}

// Imported returns the Source of the orders that were imported for an agent.
func (f *Finder) Imported(agentID string) Source { return imported{f.store, agentID} }

type imported struct {
	store   Store
	agentID string
}

func (i imported) Find(ctx context.Context, number Number) ([]Order, int, error) {
	orders, err := i.store.OrdersByCore(ctx, i.agentID, number.Core())
	return orders, 1, err
}

// Lookup returns the asker's own order. An order that does not exist and one
// that belongs to someone else give the same error.
func (f *Finder) Lookup(ctx context.Context, source Source, q Query) (found Order, attempts int, err error) {
	if q.Claim.Trusted {
		return find(ctx, source, q)
	}
	if !q.Claim.Contact.IsZero() {
		return f.guess(ctx, source, q)
	}
	// Only a sample can be had without proof, so a remote store is not asked.
	if _, local := source.(imported); local {
		if found, attempts, err = find(ctx, source, q); !errors.Is(err, ErrNoMatch) {
			return found, attempts, err
		}
	}
	return Order{}, 1, ErrProofNeeded
}

// guess judges guesses at one order one at a time, so that a burst of them
// cannot outrun the count.
func (f *Finder) guess(ctx context.Context, source Source, q Query) (Order, int, error) {
	target := q.AgentID + "/" + q.Number.Core()
	if q.Test {
		target += "/test"
	}
	unlock, err := f.store.Lock(ctx, "guess "+target)
	if err != nil {
		return Order{}, 1, err
	}
	defer unlock()

	guesses, err := f.store.Guesses(ctx, target, f.now().Add(-GuessWindow))
	if err != nil {
		return Order{}, 1, err
	}
	if guesses >= MaxGuesses {
		return Order{}, 1, ErrTooManyGuesses
	}
	found, attempts, err := find(ctx, source, q)
	if errors.Is(err, ErrNoMatch) {
		// Hanging up must not make a guess free.
		if err := f.store.AddGuess(context.WithoutCancel(ctx), target, f.now()); err != nil {
			return Order{}, attempts, err
		}
	}
	return found, attempts, err
}

func find(ctx context.Context, source Source, q Query) (Order, int, error) {
	candidates, attempts, err := source.Find(ctx, q.Number)
	if err != nil {
		return Order{}, attempts, err
	}
	var owned []Order
	for _, o := range candidates {
		if q.Number.Names(Number(o.ID)) && (o.Sample || o.BelongsTo(q.Claim.Contact)) {
			owned = append(owned, o)
		}
	}
	if len(owned) == 0 {
		return Order{}, attempts, ErrNoMatch
	}
	exact := slices.IndexFunc(owned, func(o Order) bool { return Number(o.ID).Key() == q.Number.Key() })
	return owned[max(exact, 0)], attempts, nil
}
