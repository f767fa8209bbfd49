package gate

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/ident"
)

// Run is one task of an outside agent, with what it has spent.
type Run struct {
	ID        ident.ID  `json:"runId"`
	CreatedAt time.Time `json:"createdAt"`
	AgentID   string    `json:"agentId"`
	Principal string    `json:"principal"`
	Task      string    `json:"task,omitempty"`
	Steps     int       `json:"steps"`
	MaxSteps  int       `json:"maxSteps"`
	Cost      float64   `json:"cost"`
	MaxCost   float64   `json:"maxCost"`
	Stopped   string    `json:"stopped,omitempty" doc:"Why it may not go on."`
}

// OpenRun starts a run. Its ceilings may be lower than the policy's; zero means the policy's.
func (g *Gate) OpenRun(ctx context.Context, a *agent.Snapshot, p auth.Principal, task string, maxSteps int, maxCost float64) (Run, error) {
	limits := a.Rulebook.Limits
	switch {
	case maxSteps > limits.RunSteps:
		return Run{}, fault.Invalid("maxSteps", "the policy allows at most %d", limits.RunSteps)
	case maxCost > limits.RunCost:
		return Run{}, fault.Invalid("maxCost", "the policy allows at most %v", limits.RunCost)
	}
	r := Run{
		ID: ident.New(), CreatedAt: g.now(), AgentID: a.ID, Principal: p.ID, Task: clip(task, 1000),
		MaxSteps: cmp.Or(maxSteps, limits.RunSteps), MaxCost: cmp.Or(maxCost, limits.RunCost),
	}
	return r, g.store.AddOutsideRun(ctx, r)
}

// Step is the answer to an agent that wants to take one more.
type Step struct {
	Outcome Outcome `json:"outcome" enum:"allow,deny"`
	Reason  string  `json:"reason"`
	Run     Run     `json:"run"`
}

// TakeStep counts a step and its cost. One that would pass a ceiling is denied,
// and stops the run for good.
func (g *Gate) TakeStep(ctx context.Context, r Run, p auth.Principal, cost float64) (step Step, err error) {
	a, err := g.agents.Get(r.AgentID)
	if err != nil {
		return step, err
	}
	if by, reason := g.standing(ctx, a, p, r.ID); by != "" {
		return Step{Deny, reason, r}, nil
	}
	r, err = g.store.ChangeOutsideRun(ctx, r.ID, func(r *Run) []Event {
		const billionths = 1e9 // so that ten steps of 0.1 cost exactly 1
		total := math.Round((r.Cost+cost)*billionths) / billionths
		switch {
		case r.Stopped != "":
			return nil
		case r.Steps >= r.MaxSteps:
			return r.stop(CeilingReached, fmt.Sprintf("it has taken its %d steps", r.MaxSteps))
		case total > r.MaxCost:
			return r.stop(CeilingReached, fmt.Sprintf("its cost would pass %v", r.MaxCost))
		}
		r.Steps, r.Cost = r.Steps+1, total
		return nil
	})
	if r.Stopped != "" {
		return Step{Deny, "the run is stopped: " + r.Stopped, r}, err
	}
	return Step{Go, "the run is within its ceilings", r}, err
}

// Kill stops a run: its further steps and calls are denied, held ones included.
func (g *Gate) Kill(ctx context.Context, id ident.ID, by auth.Principal) (Run, error) {
	return g.store.ChangeOutsideRun(ctx, id, func(r *Run) []Event {
		if r.Stopped != "" {
			return nil
		}
		return r.stop(RunKilled, "killed by "+by.Name)
	})
}

func (r *Run) stop(kind EventType, reason string) []Event {
	r.Stopped = reason
	return []Event{newEvent(kind, r.AgentID, r.Principal, r.ID, reason)}
}
