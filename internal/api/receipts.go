package api

import (
	"context"
	"log/slog"

	"github.com/danielgtaylor/huma/v2"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/receipt"
)

type receiptKey struct {
	Algorithm string `json:"algorithm"`
	PublicKey string `json:"publicKey" doc:"In hexadecimal."`
}

type receiptCheck struct {
	Valid  bool   `json:"valid"`
	Reason string `json:"reason,omitempty"`
}

func (s *Server) receiptRoutes() {
	handle(s, route{"POST /api/gate/verify", "verifyReceipt", auth.Follow, "Check that this installation signed a receipt"},
		func(_ context.Context, in *struct{ Body issuedReceipt }) (receiptCheck, error) {
			if in.Body.Receipt == nil {
				return receiptCheck{}, fault.Invalid("receipt", "is required")
			}
			if _, err := s.Store.ReceiptKey().Verify(*in.Body.Receipt); err != nil {
				return receiptCheck{Reason: err.Error()}, nil //nolint:nilerr // a forgery is an answer, not a failure
			}
			return receiptCheck{Valid: true}, nil
		}, changesNothing)
	handle(s, route{"GET /api/receipts/key", "getReceiptKey", auth.Follow, "Get the public key that verifies receipts"},
		func(context.Context, *struct{}) (receiptKey, error) {
			return receiptKey{"Ed25519", s.Store.ReceiptKey().String()}, nil
		})
	handle(s, route{"GET /api/receipts/head", "getReceiptHead", auth.Read, "Get a signed statement of where the chain ends"},
		func(ctx context.Context, _ *struct{}) (receipt.Head, error) { return s.Store.ReceiptHead(ctx) })
	register(s, route{"GET /api/receipts/export", "exportReceipts", auth.Admin, "Download the whole chain and its signed head, as JSON Lines"}, s.exportReceipts)
}

func (s *Server) exportReceipts(ctx context.Context, _ *struct{}) (*huma.StreamResponse, error) {
	head, err := s.Store.ReceiptHead(ctx)
	return &huma.StreamResponse{Body: func(out huma.Context) {
		out.SetHeader("Content-Type", "application/x-ndjson")
		out.SetHeader("Content-Disposition", `attachment; filename="receipts.jsonl"`)
		// An export that breaks off has no head, and so does not verify.
		if err := receipt.Export(out.BodyWriter(), s.Store.Receipts(ctx, head.Sequence), head); err != nil && ctx.Err() == nil {
			slog.ErrorContext(ctx, "an export of receipts broke off", "error", err)
		}
	}}, err
}
