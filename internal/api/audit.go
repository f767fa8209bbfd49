package api

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"sahayak/internal/audit"
	"sahayak/internal/auth"
	"sahayak/internal/reply"
)

const unaudited = "unaudited"

// changesNothing keeps a POST that only asks a question out of the record of changes.
func changesNothing(op *huma.Operation) { mark(op, unaudited) }

// deeds word the operations whose handlers do not. A {name} is a path parameter.
var deeds = map[string]string{
	"claimTicket":          "Claimed {id}",
	"releaseTicket":        "Released {id}",
	"replyTicket":          "Replied on {id}",
	"noteTicket":           "Added a note to {id}",
	"resolveTicket":        "Resolved {id}",
	"judgeRun":             "Had a model judge a run",
	"importOrders":         "Imported orders",
	"putOrder":             "Saved the order {orderId}",
	"deleteOrder":          "Deleted the order {orderId}",
	"deleteAgent":          "Deleted the agent {id}",
	"rotateIdentitySecret": "Made a new identity secret for {id}",
	"dismissMessages":      "Dismissed messages that need no answer",
	"runPlan":              "Ran the plan {id}",
	"approveCall":          "Approved the call {id}",
	"rejectCall":           "Rejected the call {id}",
	"eraseCall":            "Erased the arguments of the call {id}",
	"exportCustomer":       "Exported a customer's data",
	"killGateRun":          "Stopped the run {id}",
	"quarantine":           "Quarantined {principal}",
	"clearQuarantine":      "Cleared the quarantine of {principal}",
	"revokeKey":            "Revoked the key {id}",
	"createUpstream":       "Added an upstream",
	"updateUpstream":       "Changed the upstream {name}",
	"authorizeUpstream":    "Started a sign-in to the upstream {name}",
	"createWebhook":        "Added a webhook",
	"updateWebhook":        "Changed the webhook {id}",
	"patchWebhook":         "Changed the webhook {id}",
	"deleteWebhook":        "Deleted the webhook {id}",
	"rotateWebhookSecret":  "Made a new secret for the webhook {id}",
	"testWebhook":          "Sent a test event to the webhook {id}",
	"replayDelivery":       "Sent a delivery to the webhook {id} again",
}

type changeKey struct{}

// withChange starts the entry that is recorded if the request succeeds.
func withChange(ctx huma.Context, caller auth.Principal) huma.Context {
	op := ctx.Operation()
	if op.Method == http.MethodGet || op.Metadata[unaudited] != nil {
		return ctx
	}
	return huma.WithValue(ctx, changeKey{}, &audit.Entry{
		ActorID: caller.ID, Actor: caller.Name,
		Operation: op.OperationID, Method: op.Method, Path: ctx.URL().Path, AgentID: ctx.Query("agentId"),
		Summary: cmp.Or(reply.Expand(deeds[op.OperationID], ctx.Param), op.Summary),
	})
}

// changeOf returns the request's entry, for a handler that can say more of it.
func changeOf(ctx context.Context) *audit.Entry {
	if entry, ok := ctx.Value(changeKey{}).(*audit.Entry); ok {
		return entry
	}
	return &audit.Entry{}
}

// forgetChange says that the request turned out to change nothing.
func forgetChange(ctx context.Context) { *changeOf(ctx) = audit.Entry{} }

// recordChange stores the request's entry, if someone answers for it. The change
// itself has been made, so a failure here does not fail the request.
func (s *Server) recordChange(ctx context.Context) {
	if entry := changeOf(ctx); entry.ActorID != "" {
		if err := s.Store.RecordChange(ctx, *entry); err != nil {
			slog.ErrorContext(ctx, "a change was not recorded", "operation", entry.Operation, "actor", entry.ActorID, "error", err)
		}
	}
}

func (s *Server) auditRoutes() {
	handle(s, route{"GET /api/audit", "listChanges", auth.Admin, "List who changed what, newest first"},
		func(ctx context.Context, in *struct{ Paging }) (out page[audit.Entry], err error) {
			before, err := idCursor("cursor", in.Cursor)
			if err != nil {
				return out, err
			}
			entries, err := s.Store.AuditEntries(ctx, before, in.Limit+1)
			return pageOf(entries, in.Limit, func(e audit.Entry) string { return e.ID.String() }), err
		})
}
