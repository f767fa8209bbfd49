package order_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"sahayak/internal/customer"
	"sahayak/internal/keylock"
	"sahayak/internal/order"
)

var (
	asha     = customer.Contact{Email: "asha@example.com"}
	stranger = customer.Contact{Phone: "9123456780"}
)

// memory is a Store that holds one agent's orders, and a clock.
type memory struct {
	keylock.Map
	orders []order.Order
	now    time.Time

	mu      sync.Mutex
	guesses map[string][]time.Time
}

func (m *memory) OrdersByCore(_ context.Context, _, core string) ([]order.Order, error) {
	return slices.DeleteFunc(slices.Clone(m.orders), func(o order.Order) bool { return order.Number(o.ID).Core() != core }), nil
}

func (m *memory) Guesses(_ context.Context, target string, since time.Time) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(slices.DeleteFunc(slices.Clone(m.guesses[target]), since.After)), nil
}

func (m *memory) AddGuess(_ context.Context, target string, at time.Time) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.guesses[target] = append(m.guesses[target], at)
	return nil
}

func newFinder() (*order.Finder, *memory) {
	store := &memory{guesses: map[string][]time.Time{}, orders: []order.Order{
		{ID: "EN1042", Owners: []customer.Contact{asha}},
		{ID: "#1042", Owners: []customer.Contact{asha}},
		{ID: "#7", Owners: []customer.Contact{{}}},
		{ID: "ORD-1", Sample: true},
	}}
	return order.NewFinder(store, func() time.Time { return store.now }), store
}

func ask(number order.Number, who customer.Contact) order.Query {
	return order.Query{AgentID: "shop", Number: number, Claim: order.Claim{Contact: who}}
}

func wantLookup(t *testing.T, finder *order.Finder, q order.Query, wantID string, wantErr error) {
	t.Helper()
	if got, _, err := finder.Lookup(t.Context(), finder.Imported(q.AgentID), q); got.ID != wantID || !errors.Is(err, wantErr) {
		t.Errorf("%+v: got %q, %v; want %q, %v", q, got.ID, err, wantID, wantErr)
	}
}

func TestOnlyTheOwnerHearsOfAnOrder(t *testing.T) {
	finder, _ := newFinder()
	var nobody customer.Contact
	wantLookup(t, finder, ask("1042", asha), "#1042", nil)
	wantLookup(t, finder, ask("ord 1042", asha), "#1042", nil)
	wantLookup(t, finder, ask("en-1042", asha), "EN1042", nil)
	wantLookup(t, finder, ask("ord 1", nobody), "ORD-1", nil)
	for _, number := range []order.Number{"1042", "9999", "7"} {
		wantLookup(t, finder, ask(number, nobody), "", order.ErrProofNeeded)
		wantLookup(t, finder, ask(number, stranger), "", order.ErrNoMatch)
		wantLookup(t, finder, order.Query{Number: number, Claim: order.Claim{Trusted: true}}, "", order.ErrNoMatch)
	}
}

func TestGuessesAreLimitedHoweverTheyCome(t *testing.T) {
	finder, store := newFinder()
	var burst sync.WaitGroup
	for _, number := range slices.Repeat([]order.Number{"1042", "#1042", "ord 1042", "9999"}, 8) {
		burst.Go(func() { _, _, _ = finder.Lookup(t.Context(), finder.Imported("shop"), ask(number, stranger)) })
	}
	burst.Wait()
	for target, guesses := range store.guesses {
		if len(guesses) != order.MaxGuesses {
			t.Errorf("%d guesses at %s were judged", len(guesses), target)
		}
	}
	wantLookup(t, finder, ask("1042", asha), "", order.ErrTooManyGuesses)
	wantLookup(t, finder, ask("9999", asha), "", order.ErrTooManyGuesses)

	vouched, test, elsewhere := ask("1042", asha), ask("1042", asha), ask("1042", asha)
	vouched.Claim.Trusted, test.Test, elsewhere.AgentID = true, true, "other"
	for _, q := range []order.Query{vouched, test, elsewhere} {
		wantLookup(t, finder, q, "#1042", nil)
	}
	store.now = store.now.Add(order.GuessWindow + time.Second)
	wantLookup(t, finder, ask("1042", asha), "#1042", nil)
}

type downSource struct{}

var errDown = errors.New("down")

func (downSource) Find(context.Context, order.Number) ([]order.Order, int, error) {
	return nil, 3, errDown
}

func TestAStoreThatIsDownCostsNoGuess(t *testing.T) {
	finder, store := newFinder()
	if _, attempts, err := finder.Lookup(t.Context(), downSource{}, ask("1042", asha)); !errors.Is(err, errDown) || attempts != 3 || len(store.guesses) > 0 {
		t.Errorf("got %d attempts, %v and the guesses %v", attempts, err, store.guesses)
	}
	if _, _, err := finder.Lookup(t.Context(), downSource{}, ask("1042", customer.Contact{})); !errors.Is(err, order.ErrProofNeeded) {
		t.Errorf("without proof, the store was asked: %v", err)
	}
}
