package api

import (
	"context"
	"fmt"

	"sahayak/internal/auth"
	"sahayak/internal/privacy"
)

// customerRequest names a customer in the body, which no log and no record of changes holds.
type customerRequest struct{ Body privacy.Request }

func (s *Server) privacyRoutes() {
	service := &privacy.Service{Store: s.Store, Gate: s.Gate}
	handle(s, route{"POST /api/customers/find", "findCustomer", auth.Admin, "Count what is stored about a customer"},
		func(ctx context.Context, in *customerRequest) (privacy.Preview, error) {
			return service.Preview(ctx, in.Body)
		}, changesNothing)
	handle(s, route{"POST /api/customers/export", "exportCustomer", auth.Admin, "Get all that is stored about a customer"},
		func(ctx context.Context, in *customerRequest) (privacy.Export, error) {
			return service.Export(ctx, in.Body)
		})
	handle(s, route{"POST /api/customers/erase", "eraseCustomer", auth.Admin, "Erase all that is stored about a customer"},
		func(ctx context.Context, in *customerRequest) (privacy.Erasure, error) {
			done, err := service.Erase(ctx, callerOf(ctx).Principal, in.Body)
			n := done.Erased
			changeOf(ctx).Summary = fmt.Sprintf("Erased a customer (orders: %d, conversations: %d, tickets: %d, calls: %d)", n.Orders, n.Conversations, n.Tickets, n.Calls)
			return done, err
		})
	handle(s, route{"GET /api/retention", "getRetention", auth.Admin, "See how many days records are kept"},
		func(context.Context, *struct{}) (privacy.Retention, error) { return s.Retention, nil })
}
