package gate

import (
	"context"
	"time"

	"sahayak/internal/fault"
	"sahayak/internal/ident"
	"sahayak/internal/policy"
	"sahayak/internal/ticket"
)

// ErrMoved means that an Entry was not stored because someone else moved its
// call on first, or took its step.
var ErrMoved = fault.New(fault.CodeConflict, "someone else has just dealt with the call")

// Store is what the gate needs from the database.
type Store interface {
	ticket.Registry
	// Lock waits until nobody else holds the name, on any server.
	Lock(ctx context.Context, name string) (unlock func(), err error)
	// Enter stores an entry whole or not at all. If it is Durable, Enter waits for
	// the commit and signs its receipt.
	Enter(ctx context.Context, entry *Entry) error
	// Call also returns what is sealed with the call, which is zero once erased.
	Call(ctx context.Context, id ident.ID) (Call, Private, error)
	Calls(ctx context.Context, filter Filter) ([]Call, error)
	// HeldCall returns the pending or approved call with the identity, or 0.
	HeldCall(ctx context.Context, identity string) (ident.ID, error)
	// UncollectedCall returns the latest held call with the identity, unless it has
	// been collected. CollectCall fails with ErrMoved for all callers but one.
	UncollectedCall(ctx context.Context, identity string) (ident.ID, error)
	CollectCall(ctx context.Context, id ident.ID) error
	// OverdueCalls returns some of the calls whose Due has passed.
	OverdueCalls(ctx context.Context, now time.Time) ([]ident.ID, error)

	// SpendQuotas returns the first counter that is full. If none is, and spend
	// is set, it adds one to each.
	SpendQuotas(ctx context.Context, counters []Counter, spend bool) (full *Counter, err error)

	// CountDenial reports whether a denial makes limit of them within the window, on
	// all servers together. The count then starts again.
	CountDenial(ctx context.Context, principalID string, limit int, window time.Duration) (burst bool, err error)
	Quarantined(ctx context.Context, principalID string) (bool, error)
	// AddQuarantine and LiftQuarantine store the event only if they change anything.
	AddQuarantine(ctx context.Context, event Event) error
	LiftQuarantine(ctx context.Context, event Event) error

	// GivenContext is zero unless the principal asked for context in the run, at since or later.
	GivenContext(ctx context.Context, agentID, principalID string, runID, since ident.ID) (policy.Context, error)

	AddOutsideRun(ctx context.Context, r Run) error
	OutsideRun(ctx context.Context, id ident.ID) (Run, error)
	// ChangeOutsideRun stores what change makes of a run, with the events that it returns.
	ChangeOutsideRun(ctx context.Context, id ident.ID, change func(*Run) []Event) (Run, error)
}
