package api

import (
	"context"
	"io"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"
	strictjson "github.com/go-json-experiment/json"
	fastjson "github.com/goccy/go-json"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/gate"
	"sahayak/internal/ident"
	"sahayak/internal/receipt"
	"sahayak/internal/tool"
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

type authorizeRequest struct {
	GateSource
	Tool       string         `json:"tool" required:"true"`
	Arguments  tool.Arguments `json:"arguments"`
	ApprovalID ident.ID       `json:"approvalId,omitempty" doc:"The approval to use. Without it, one for the same call is found."`
}

type reportedResult struct {
	Success *bool `json:"success" doc:"True by default."`
	Result  any   `json:"result"`
}

type issuedReceipt struct {
	Receipt *receipt.Receipt `json:"receipt"`
}

// gateRoutes serves agents that run their own tools, and those who watch over them.
func (s *Server) gateRoutes() {
	s.authorizeRoute()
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

	s.callRoutes()
	s.gateRunRoutes()
	s.securityRoutes()
	s.receiptRoutes()
	s.policyRoutes()
	s.plannerRoutes()
}

// source also keeps a caller from writing events into another's run.
func (s *Server) source(ctx context.Context, in GateSource) (from gate.Source, err error) {
	from = gate.Source{Principal: callerOf(ctx).Principal, RunID: in.RunID}
	if from.Agent, err = s.agent(ctx, in.AgentID); err == nil && in.RunID != 0 {
		_, err = s.outsideRun(ctx, IDPath{in.RunID.String()}, auth.Admin)
	}
	return from, err
}

// authorizeRoute is served from Gin alone, since an agent asks before every call.
func (s *Server) authorizeRoute() {
	op := route{"POST /api/gate/authorize", "authorize", auth.Gate, "Decide on a call that the agent executes itself"}.operation()
	op.RequestBody = &huma.RequestBody{Required: true, Content: s.schemaOf(reflect.TypeFor[authorizeRequest]())}
	op.Responses = map[string]*huma.Response{
		"200":     {Description: "The verdict, also if it is a denial.", Content: s.schemaOf(reflect.TypeFor[gate.Authorization]())},
		"default": {Description: "Error", Content: s.schemaOf(reflect.TypeFor[problem]())},
	}
	asTool(&op)
	s.spec.OpenAPI().AddOperation(&op)
	s.POST(op.Path, func(c *gin.Context) {
		if err := s.authorize(c); err != nil {
			fail(c, err)
		}
	})
}

func (s *Server) authorize(c *gin.Context) error {
	caller, err := s.admit(c, auth.Gate)
	if err != nil {
		return err
	}
	body, err := io.ReadAll(http.MaxBytesReader(c.Writer, c.Request.Body, maxCallBody))
	if err != nil {
		return err
	}
	// This decoder refuses a name that comes twice, which the agent's own might read the other way.
	var in authorizeRequest
	if err := strictjson.Unmarshal(body, &in); err != nil {
		return badStrictJSON(err)
	}
	if in.Tool == "" {
		return fault.Invalid("tool", "is required")
	}
	a, err := s.Agents.Get(in.AgentID)
	if err == nil {
		err = caller.RequireAgent(a.ID)
	}
	if err != nil {
		return err
	}
	request := gate.Request{Call: tool.Call{Tool: in.Tool, Arguments: in.Arguments}, Agent: a, Principal: caller.Principal, RunID: in.RunID}
	answer := s.Gate.Authorize(c.Request.Context(), request, in.ApprovalID)
	c.Writer.Header()["Content-Type"] = jsonContentType
	_ = fastjson.NewEncoder(c.Writer).Encode(&answer) // fails only if the caller has gone
	return nil
}
