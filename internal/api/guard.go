package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"sahayak/internal/auth"
	"sahayak/internal/guard/grounding"
)

const maxGroundingBody = 256 << 10

type groundingCheck struct {
	Reply    string   `json:"reply" required:"true" minLength:"1" maxLength:"10000"`
	Evidence []string `json:"evidence" maxItems:"1000" doc:"Prose, JSON or key: value lines. With none, only a reply that claims nothing passes."`
}

func (s *Server) guardRoutes() {
	handle(s, route{"POST /api/guard/grounding", "checkGrounding", auth.Run, "Check a reply's claims against evidence"},
		func(_ context.Context, in *struct{ Body groundingCheck }) (grounding.Verdict, error) {
			return grounding.Check(in.Body.Reply, in.Body.Evidence), nil
		}, func(op *huma.Operation) { op.MaxBodyBytes = maxGroundingBody }, changesNothing, asTool)
}
