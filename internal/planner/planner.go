// Package planner turns a goal into proposed tool calls. It only proposes: each
// step is judged by the gate, and nothing runs until the plan is run.
package planner

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/customer"
	"sahayak/internal/fault"
	"sahayak/internal/gate"
	"sahayak/internal/guard/inspect"
	"sahayak/internal/ident"
	"sahayak/internal/llm"
	"sahayak/internal/order"
	"sahayak/internal/policy"
	"sahayak/internal/run"
	"sahayak/internal/tool"
)

// MaxSteps is the most that a plan has.
const MaxSteps = 20

// Mode says what proposes the steps.
type Mode string

// Auto is Model if a model is configured, and Local otherwise.
const (
	Auto  Mode = "auto"
	Model Mode = "model"
	Local Mode = "local"
)

// Validate checks a configured mode.
func (m Mode) Validate() error {
	if m != Auto && m != Model && m != Local {
		return fmt.Errorf("SAHAYAK_PLANNER_MODE must be auto, model or local, not %.40q", m)
	}
	return nil
}

// Store keeps plans.
type Store interface {
	// AddPlan logs the run and stores the plan, sealed, under its id.
	AddPlan(ctx context.Context, logged *run.Run, plan *Stored) error
	Plan(ctx context.Context, id ident.ID) (*Stored, error)
	OrdersByCore(ctx context.Context, agentID, core string) ([]order.Order, error)
}

// Planner makes and runs plans. Its fields must be set before use.
type Planner struct {
	Mode Mode
	// Model is the one to ask, by the name that the router knows.
	Model  string
	Models *llm.Router
	Gate   *gate.Gate
	Agents gate.Agents
	Store  Store
}

// Plan is a goal and the calls that are proposed for it.
type Plan struct {
	ID        ident.ID       `json:"runId"`
	CreatedAt time.Time      `json:"createdAt"`
	AgentID   string         `json:"agentId"`
	Principal auth.Principal `json:"principal" doc:"Who asked for it. A key also makes its calls; for a user, the planner does."`
	Goal      string         `json:"goal" doc:"Masked."`
	Mode      Mode           `json:"mode" enum:"model,local" doc:"What made the plan."`
	Fallback  string         `json:"fallbackReason,omitempty" doc:"Why no model made it."`
	Steps     []Step         `json:"steps"`
	Unplanned []string       `json:"unplanned,omitempty" doc:"The parts of the goal that the local planner found no tool for."`
}

// Step is one proposed call, and the gate's verdict on it.
type Step struct {
	Tool      string         `json:"tool"`
	Arguments tool.Arguments `json:"arguments"`
	Why       string         `json:"why,omitempty" doc:"The part of the goal that it serves."`
	policy.Decision
	Call *gate.Call `json:"call,omitempty" doc:"Once the step has been reached. A pending call's id is its approval's."`
}

// Stored is a plan with its real arguments, and on whose behalf it runs.
type Stored struct {
	Plan
	Customer customer.Contact
}

// Propose makes and stores a plan. The caller must have vouched for the customer, if there is one.
func (p *Planner) Propose(ctx context.Context, a *agent.Snapshot, caller auth.Principal, goal string, vouched customer.Contact) (*Stored, error) {
	if strings.TrimSpace(goal) == "" {
		return nil, fault.Invalid("goal", "must not be empty")
	}
	logged := run.Begin(run.Plan, caller.ID)
	logged.AgentID, logged.Message = a.ID, inspect.Mask(goal)
	plan := &Stored{Plan{ID: logged.ID, CreatedAt: logged.CreatedAt, AgentID: a.ID, Principal: caller, Goal: logged.Message}, vouched}
	p.draft(ctx, a, caller, goal, plan)
	if len(plan.Steps) > MaxSteps {
		return nil, fault.Invalid("goal", "asks for more than %d steps: split it up", MaxSteps)
	}
	for i := range plan.Steps {
		step := &plan.Steps[i]
		if step.Tool == tool.CreateTicket {
			step.Arguments = gate.Masked(step.Arguments) // as every ticket's texts are
		}
		step.Why, step.Decision = gate.Label(step.Why), p.Gate.Preview(ctx, plan.request(a, i))
	}
	var err error
	if logged.Detail, err = json.Marshal(plan.Masked()); err != nil {
		return nil, err
	}
	return plan, p.Store.AddPlan(ctx, &logged, plan)
}

func (p *Planner) draft(ctx context.Context, a *agent.Snapshot, caller auth.Principal, goal string, plan *Stored) {
	if p.Mode != Local {
		steps, err := p.ask(ctx, a, caller, goal)
		if err == nil {
			plan.Mode, plan.Steps = Model, steps
			return
		}
		plan.Fallback = err.Error()
	}
	plan.Mode = Local
	plan.Steps, plan.Unplanned = planLocally(a, goal)
	p.fillWholeRefunds(ctx, a, &plan.Plan)
}

// Mentions returns whom the steps' arguments name.
func (p Plan) Mentions() (mentions []customer.Mention) {
	for _, step := range p.Steps {
		mentions = append(mentions, gate.Mentions(step.Arguments)...)
	}
	return mentions
}

// Masked returns the plan as a log may hold it.
func (p Plan) Masked() Plan {
	p.Steps = slices.Clone(p.Steps)
	for i := range p.Steps {
		p.Steps[i].Arguments = gate.Masked(p.Steps[i].Arguments)
	}
	return p
}
