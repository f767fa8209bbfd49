package app

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"sahayak/internal/gate"
	"sahayak/internal/llm"
	"sahayak/internal/planner"
)

// overdueCheck is how late a customer or a webhook may hear that an approval expired.
const overdueCheck = 5 * time.Second

// openGate sets up the gate and the planner, once the agents are loaded.
func (a *App) openGate(running context.Context, config Config, models *llm.Router) (*planner.Planner, error) {
	a.Gate = gate.New(a.Store, a.Agents, config.Now)
	plans := &planner.Planner{
		Mode: cmp.Or(planner.Mode(config.PlannerMode), planner.Auto), Model: cmp.Or(config.PlannerModel, llm.Auto),
		Models: models, Gate: a.Gate, Agents: a.Agents, Store: a.Store,
	}
	a.Gate.Decided, a.Gate.Judged = plans.Resume, a.metrics.Verdicts.Observe
	a.background.Go(func() {
		for tick := time.Tick(overdueCheck); ; {
			select {
			case <-running.Done():
				return
			case <-tick:
				if err := a.Gate.Sweep(running); err != nil && running.Err() == nil {
					slog.Warn("overdue calls were not closed", "error", err)
				}
			}
		}
	})
	return plans, plans.Mode.Validate()
}
