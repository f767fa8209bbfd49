package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/ident"
	"sahayak/internal/webhook"
)

// WebhookPath names a webhook endpoint.
type WebhookPath struct {
	ID string `path:"id"`
}

type issuedWebhook struct {
	webhook.Endpoint
	Secret string `json:"secret" doc:"Shown only now."`
}

func withSecret(e webhook.Endpoint, err error) (issuedWebhook, error) {
	return issuedWebhook{e, e.Secrets.Current}, err
}

func (s *Server) webhookRoutes() {
	accepted := func(op *huma.Operation) { op.DefaultStatus = http.StatusAccepted }
	handle(s, route{"GET /api/webhooks", "listWebhooks", auth.Admin, "List webhook endpoints"},
		func(ctx context.Context, in *struct{ Paging }) (page[webhook.Endpoint], error) {
			endpoints, err := s.Store.Endpoints(ctx)
			return pageThrough(endpoints, in.Paging, func(e webhook.Endpoint) string { return e.ID }), err
		})
	handle(s, route{"POST /api/webhooks", "createWebhook", auth.Admin, "Add a webhook endpoint"},
		func(ctx context.Context, in *struct {
			Body    webhook.Endpoint
			RawBody []byte
		}) (issuedWebhook, error) {
			settings, err := overlay(webhook.DefaultSettings(), webhook.DefaultSettings(), in.RawBody)
			if err != nil {
				return issuedWebhook{}, err
			}
			return withSecret(s.Webhooks.Create(ctx, settings))
		}, created)
	handle(s, route{"GET /api/webhooks/{id}", "getWebhook", auth.Admin, "Get a webhook endpoint"},
		func(ctx context.Context, in *WebhookPath) (webhook.Endpoint, error) {
			return s.Store.Endpoint(ctx, in.ID)
		})
	for method, id := range map[string]string{"PUT": "updateWebhook", "PATCH": "patchWebhook"} {
		handle(s, route{method + " /api/webhooks/{id}", id, auth.Admin, "Change the fields that are sent"},
			func(ctx context.Context, in *struct {
				WebhookPath
				Body    webhook.Endpoint
				RawBody []byte
			}) (webhook.Endpoint, error) {
				return s.Webhooks.Update(ctx, in.ID, func(stored webhook.Settings) (webhook.Settings, error) {
					return overlay(webhook.DefaultSettings(), stored, in.RawBody)
				})
			})
	}
	handleEmpty(s, route{"DELETE /api/webhooks/{id}", "deleteWebhook", auth.Admin, "Delete a webhook endpoint and its deliveries"},
		func(ctx context.Context, in *WebhookPath) error { return s.Store.DeleteEndpoint(ctx, in.ID) })
	handle(s, route{"POST /api/webhooks/{id}/secret", "rotateWebhookSecret", auth.Admin, "Make a new secret; the old one also signs for a day"},
		func(ctx context.Context, in *WebhookPath) (issuedWebhook, error) {
			return withSecret(s.Webhooks.Rotate(ctx, in.ID))
		})
	handle(s, route{"POST /api/webhooks/{id}/test", "testWebhook", auth.Admin, "Queue a test event"},
		func(ctx context.Context, in *WebhookPath) (webhook.Delivery, error) {
			return s.Webhooks.SendTest(ctx, in.ID)
		}, accepted)
	handle(s, route{"GET /api/webhooks/{id}/deliveries", "listDeliveries", auth.Admin, "List deliveries, newest first"}, s.listDeliveries)
	handle(s, route{"POST /api/webhooks/{id}/deliveries/{deliveryId}/replay", "replayDelivery", auth.Admin, "Send a delivery again"},
		s.replayDelivery, accepted)
}

func (s *Server) listDeliveries(ctx context.Context, in *struct {
	WebhookPath
	Paging
	Status webhook.Status `query:"status" enum:"pending,delivered,failed"`
}) (out page[webhook.Delivery], err error) {
	if _, err := s.Store.Endpoint(ctx, in.ID); err != nil {
		return out, err
	}
	before, err := idCursor("cursor", in.Cursor)
	if err != nil {
		return out, err
	}
	deliveries, err := s.Store.Deliveries(ctx, webhook.Filter{EndpointID: in.ID, Status: in.Status, Before: before, Limit: in.Limit + 1})
	return pageOf(deliveries, in.Limit, func(d webhook.Delivery) string { return d.ID.String() }), err
}

func (s *Server) replayDelivery(ctx context.Context, in *struct {
	WebhookPath
	DeliveryID string `path:"deliveryId"`
}) (webhook.Delivery, error) {
	id, err := ident.Parse(in.DeliveryID)
	if err != nil {
		return webhook.Delivery{}, fault.NotFound("delivery", in.DeliveryID)
	}
	return s.Webhooks.Replay(ctx, in.ID, id)
}
