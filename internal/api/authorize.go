package api

import (
	"io"
	"net/http"

	"github.com/gin-gonic/gin"
	strictjson "github.com/go-json-experiment/json"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/gate"
	"sahayak/internal/ident"
	"sahayak/internal/tool"
)

type authorizeRequest struct {
	GateSource
	Tool       string         `json:"tool" required:"true"`
	Arguments  tool.Arguments `json:"arguments"`
	ApprovalID ident.ID       `json:"approvalId,omitempty" doc:"The approval to use. Without it, one for the same call is found."`
}

// authorizeRoutes is direct, since an agent asks before every call.
func (s *Server) authorizeRoutes() {
	handleDirect[authorizeRequest, gate.Authorization](s,
		route{"POST /api/gate/authorize", "authorize", auth.Gate, "Decide on a call that the agent executes itself"},
		"The verdict, also if it is a denial.", s.authorize, asTool)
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
		return badJSON(err)
	}
	if in.Tool == "" {
		return fault.Invalid("tool", "is required")
	}
	a, err := s.agentFor(caller.Principal, in.AgentID)
	if err != nil {
		return err
	}
	request := gate.Request{Call: tool.Call{Tool: in.Tool, Arguments: in.Arguments}, Agent: a, Principal: caller.Principal, RunID: in.RunID}
	answer := s.Gate.Authorize(c.Request.Context(), request, in.ApprovalID)
	writeJSON(c, &answer)
	return nil
}
