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
	// recountAfter is how soon a budget sees what other servers have spent.
	recountAfter = 5 * time.Second
	// assumedOutput is held for a request that sets no limit on its answer.
	assumedOutput = 1024
	mostOutput    = 1 << 20
)

type spend struct {
	cost   float64
	tokens int64
}

func (s *spend) add(cost float64, tokens int64) { s.cost, s.tokens = s.cost+cost, s.tokens+tokens }

// account is what one principal has spent this month, and what its calls in
// flight are expected to add.
type account struct {
	mu          sync.Mutex
	spent, held spend
	countedAt   time.Time
}

// hold is one call's claim on a budget. The zero value claims nothing.
type hold struct {
	account *account
	spend
}

// reserve admits a call while some of the budget is neither spent nor held, so
// that many calls at once overshoot it no further than one does.
func (r *Router) reserve(ctx context.Context, principal string, limits *auth.ModelLimits, model *Model, request *wire.Request) (hold, error) {
	if limits.MonthlyBudget == 0 && limits.MonthlyTokens == 0 {
		return hold{}, nil
	}
	stored, _ := r.accounts.LoadOrStore(principal, &account{})
	a := stored.(*account)
	a.mu.Lock()
	defer a.mu.Unlock()
	if now := r.now().UTC(); now.Sub(a.countedAt).Abs() > recountAfter || now.Month() != a.countedAt.Month() {
		month, err := r.store.Usage(ctx, UsageQuery{From: MonthOf(now), Principal: principal, Limit: 1})
		if err != nil {
			return hold{}, err
		}
		a.spent, a.countedAt = spend{}, now
		for _, row := range month {
			a.spent.add(row.Cost, row.InputTokens+row.OutputTokens)
		}
	}
	exceeds := func(s spend) bool {
		return limits.MonthlyBudget > 0 && s.cost >= limits.MonthlyBudget || limits.MonthlyTokens > 0 && s.tokens >= limits.MonthlyTokens
	}
	switch {
	case exceeds(a.spent):
		return hold{}, wire.Fail(http.StatusTooManyRequests, wire.NoQuota, "the budget for this month is spent")
	case exceeds(spend{a.spent.cost + a.held.cost, a.spent.tokens + a.held.tokens}):
		return hold{}, wire.Fail(http.StatusTooManyRequests, "budget_held", "calls in flight may spend the rest of the budget: try again shortly")
	}
	expected := wire.Usage{Input: estimateTokens(len(request.Body))}
	if request.Endpoint == wire.Chat {
		expected.Output = min(cmp.Or(request.MaxTokens, assumedOutput), mostOutput) * min(request.Choices, 128)
	}
	h := hold{a, spend{model.cost(expected), expected.Input + expected.Output}}
	a.held.add(h.cost, h.tokens)
	return h, nil
}

// settle replaces the expected cost with the true one.
func (h hold) settle(d *Detail) {
	if h.account == nil {
		return
	}
	h.account.mu.Lock()
	defer h.account.mu.Unlock()
	h.account.held.add(-h.cost, -h.tokens)
	h.account.spent.add(d.Cost, d.InputTokens+d.OutputTokens)
}

// MonthOf returns the start of the UTC month in which t falls.
func MonthOf(t time.Time) time.Time {
	year, month, _ := t.UTC().Date()
	return time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
}
