package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"sahayak/internal/auth"
	"sahayak/internal/gate"
	"sahayak/internal/ident"
	"sahayak/internal/receipt"
)

// The most that a call's arguments may take, and content that is to be read through.
const (
	maxCallBody    = 64 << 10
	maxContentBody = 1 << 20
)

func takesContent(op *huma.Operation) { op.MaxBodyBytes = maxContentBody }

// keptByGate keeps an agent's traffic out of the record of changes: the gate has its own.
func keptByGate(op *huma.Operation) { changesNothing(op) }

// GateSource says which agent's policy applies, and to which run.
type GateSource struct {
	AgentID string   `json:"agentId,omitempty" doc:"May be left out while there is exactly one agent."`
	RunID   ident.ID `json:"runId,omitempty" doc:"From POST /api/gate/runs."`
}

type reportedResult struct {
	Success *bool `json:"success" doc:"True by default."`
	Result  any   `json:"result"`
}

type issuedReceipt struct {
	Receipt *receipt.Receipt `json:"receipt"`
}

// gateRoutes serves agents that run their own tools.
func (s *Server) gateRoutes() {
	handle(s, route{"POST /api/gate/calls/{id}/result", "reportResult", auth.Gate, "Report what came of an allowed call, and get its receipt"},
		func(ctx context.Context, in *struct {
			IDPath
			Body reportedResult
		}) (out issuedReceipt, err error) {
			id, err := in.parse("call")
			if err == nil {
				out.Receipt, err = s.Gate.Report(ctx, id, callerOf(ctx).Principal, in.Body.Success == nil || *in.Body.Success, in.Body.Result)
			}
			return out, err
		}, takesContent, keptByGate)
	handle(s, route{"POST /api/gate/inspect", "inspectResult", auth.Gate, "Check a tool's result before a model reads it"},
		func(ctx context.Context, in *struct {
			Body struct {
				GateSource
				Result any `json:"result" required:"true" doc:"A text, or any JSON."`
			}
		}) (gate.Inspection, error) {
			from, err := s.source(ctx, in.Body.GateSource)
			if err != nil {
				return gate.Inspection{}, err
			}
			return s.Gate.Inspect(ctx, from, in.Body.Result), nil
		}, takesContent, keptByGate, asTool)
	handle(s, route{"POST /api/gate/sampling", "judgeSampling", auth.Gate, "Judge a tool server's request to use the agent's model"},
		func(ctx context.Context, in *struct {
			Body struct {
				GateSource
				Request gate.Sampling `json:"request" required:"true"`
			}
		}) (gate.Judgement, error) {
			from, err := s.source(ctx, in.Body.GateSource)
			if err != nil {
				return gate.Judgement{}, err
			}
			return s.Gate.JudgeSampling(ctx, from, in.Body.Request), nil
		}, takesContent, keptByGate)
}

// source also keeps a caller from writing events into another's run.
func (s *Server) source(ctx context.Context, in GateSource) (from gate.Source, err error) {
	from = gate.Source{Principal: callerOf(ctx).Principal, RunID: in.RunID}
	if from.Agent, err = s.agent(ctx, in.AgentID); err == nil && in.RunID != 0 {
		_, err = s.outsideRun(ctx, IDPath{in.RunID.String()}, auth.Admin)
	}
	return from, err
}
