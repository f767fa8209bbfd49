package planner

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"sahayak/internal/agent"
	"sahayak/internal/gate"
	"sahayak/internal/order"
	"sahayak/internal/policy"
	"sahayak/internal/tool"
)

// Status is how far a plan has got.
type Status string

// A plan is Waiting at an approval, and Stopped for good at a step that was
// rejected, failed, or turned out to be blocked.
const (
	Proposed  Status = "proposed"
	Running   Status = "running"
	Waiting   Status = "waiting"
	Stopped   Status = "stopped"
	Completed Status = "completed"
)

// Progress is a plan with what has come of it. It is read off the gate's record
// of the calls, so a plan has no state of its own to lose.
type Progress struct {
	Plan
	Status Status            `json:"status" enum:"proposed,running,waiting,stopped,completed"`
	Trace  []gate.TraceEvent `json:"trace"`

	// next is the index of the step to take now, or -1.
	next int
}

// Progress returns where a plan stands.
func (p *Planner) Progress(ctx context.Context, plan *Stored) (Progress, error) {
	calls, err := p.Gate.Calls(ctx, gate.Filter{RunID: plan.ID, Steps: true, Limit: MaxSteps})
	if err != nil {
		return Progress{}, err
	}
	progress := Progress{Plan: plan.Plan, Trace: gate.Trace(plan.ID, plan.CreatedAt, calls)}
	progress.Steps = slices.Clone(plan.Steps)
	for _, c := range calls {
		progress.Steps[c.Step-1].Call = &c
	}
	progress.Status, progress.next = standing(progress.Steps)
	return progress, nil
}

func standing(steps []Step) (status Status, next int) {
	for i, step := range steps {
		switch {
		case step.Call == nil && i == 0:
			return Proposed, i
		case step.Call == nil:
			return Running, i
		case step.Call.Status == gate.Succeeded, step.Verdict == policy.Block:
			// Whoever ran the plan saw that a blocked step would be left out.
		case step.Call.Status == gate.Pending:
			return Waiting, -1
		case step.Call.Status == gate.Running:
			return Running, -1
		default:
			return Stopped, -1
		}
	}
	return Completed, -1
}

// Run takes a plan's steps in order, as far as they go. It may be repeated, also
// at the same time: each step is taken once.
func (p *Planner) Run(ctx context.Context, plan *Stored) (Progress, error) {
	ctx = context.WithoutCancel(ctx)
	for taken := -1; ; {
		progress, err := p.Progress(ctx, plan)
		if err != nil || progress.next <= taken {
			return progress, err
		}
		a, err := p.Agents.Get(plan.AgentID)
		if err != nil {
			return progress, err
		}
		taken = progress.next
		if _, err := p.Gate.Submit(ctx, plan.request(a, taken)); err != nil && !errors.Is(err, gate.ErrMoved) {
			return progress, err
		}
	}
}

// Resume carries on with the plan of a call that a person has decided on.
func (p *Planner) Resume(ctx context.Context, c gate.Call) {
	if c.Door != policy.Plan {
		return
	}
	plan, err := p.Store.Plan(ctx, c.RunID)
	if err == nil {
		_, err = p.Run(ctx, plan)
	}
	if err != nil {
		slog.ErrorContext(ctx, "a plan did not go on; running it again resumes it", "plan", c.RunID, "error", err)
	}
}

func (s *Stored) request(a *agent.Snapshot, i int) gate.Request {
	step := s.Steps[i]
	r := gate.Request{
		Call:  tool.Call{Tool: step.Tool, Arguments: step.Arguments, Claim: order.Claim{Contact: s.Customer, Trusted: !s.Customer.IsZero()}},
		Agent: a, Principal: s.Principal, Door: policy.Plan, RunID: s.ID, Step: i + 1,
	}
	// What was shown as blocked stays so, whatever the policy says by now.
	if step.Verdict == policy.Block {
		r.Veto = step.Reason
	}
	return r
}
