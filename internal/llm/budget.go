package llm

import (
	"cmp"
	"context"
	"net/http"
	"sync"
	"time"

	"sahayak/internal/auth"
	"sahayak/internal/llm/wire"
)

const (
	// recountAfter is how long an account goes by its own sums.
	recountAfter = 5 * time.Second
	// assumedOutput is held for a request that sets no limit on its answer.
	assumedOutput = 1024
	mostOutput    = 1 << 20
)

// Spend is an amount of a budget.
type Spend struct {
	Cost   float64
	Tokens int64
}

func (s Spend) plus(other Spend) Spend { return Spend{s.Cost + other.Cost, s.Tokens + other.Tokens} }

// account is what one principal has spent this month, and what its calls in
// flight are expected to add. A server that is alone keeps it in memory.
type account struct {
	mu          sync.Mutex
	spent, held Spend
	countedAt   time.Time
}

// reserve admits a call while some of the budget is neither spent nor held, so
// that many calls at once overshoot it no further than one does. Once the call
// is recorded, settle replaces its expected cost with the true one.
func (r *Router) reserve(ctx context.Context, principal string, limits *auth.ModelLimits, model *Model, request *wire.Request) (settle func(*Detail), err error) {
	if limits.MonthlyBudget == 0 && limits.MonthlyTokens == 0 {
		return func(*Detail) {}, nil
	}
	expected := wire.Usage{Input: estimateTokens(len(request.Body))}
	if request.Endpoint == wire.Chat {
		expected.Output = min(cmp.Or(request.MaxTokens, assumedOutput), mostOutput) * min(request.Choices, 128)
	}
	claim := Spend{model.cost(expected), expected.Input + expected.Output}
	exceeds := func(s Spend) bool {
		return limits.MonthlyBudget > 0 && s.Cost >= limits.MonthlyBudget || limits.MonthlyTokens > 0 && s.Tokens >= limits.MonthlyTokens
	}
	admit := func(spent, held Spend) error {
		switch {
		case exceeds(spent):
			return wire.Fail(http.StatusTooManyRequests, wire.NoQuota, "the budget for this month is spent")
		case exceeds(spent.plus(held)):
			return wire.Fail(http.StatusTooManyRequests, "budget_held", "calls in flight may spend the rest of the budget: try again shortly")
		}
		return nil
	}
	if !r.store.Shared() {
		return r.holdInMemory(ctx, principal, claim, admit)
	}
	release, err := r.store.HoldBudget(ctx, principal, MonthOf(r.now()), claim, admit)
	return func(*Detail) { release() }, err
}

func (r *Router) holdInMemory(ctx context.Context, principal string, claim Spend, admit func(spent, held Spend) error) (settle func(*Detail), err error) {
	stored, _ := r.accounts.LoadOrStore(principal, &account{})
	a := stored.(*account)
	a.mu.Lock()
	defer a.mu.Unlock()
	if now := r.now().UTC(); now.Sub(a.countedAt).Abs() > recountAfter || now.Month() != a.countedAt.Month() {
		month, err := r.store.Usage(ctx, UsageQuery{From: MonthOf(now), Principal: principal, Limit: 1})
		if err != nil {
			return nil, err
		}
		a.spent, a.countedAt = Spend{}, now
		for _, row := range month {
			a.spent = a.spent.plus(Spend{row.Cost, row.InputTokens + row.OutputTokens})
		}
	}
	if err := admit(a.spent, a.held); err != nil {
		return nil, err
	}
	a.held = a.held.plus(claim)
	return func(d *Detail) {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.held = a.held.plus(Spend{-claim.Cost, -claim.Tokens})
		a.spent = a.spent.plus(Spend{d.Cost, d.InputTokens + d.OutputTokens})
	}, nil
}

// MonthOf returns the start of the UTC month in which t falls.
func MonthOf(t time.Time) time.Time {
	year, month, _ := t.UTC().Date()
	return time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
}
