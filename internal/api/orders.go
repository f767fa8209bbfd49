package api

import (
	"context"
	"io"

	"github.com/danielgtaylor/huma/v2"

	"sahayak/internal/auth"
	"sahayak/internal/customer"
	"sahayak/internal/order"
	"sahayak/internal/order/sheet"
	"sahayak/internal/table"
)

// OrderPath names an imported order.
type OrderPath struct {
	AgentQuery
	OrderID string `path:"orderId"`
}

type ownedOrder struct {
	order.Order
	Phone      string `json:"phone"`
	Email      string `json:"email"`
	CustomerID string `json:"customerId"`
}

type orderImport struct {
	Imported int `json:"imported"`
}

func (s *Server) orderRoutes() {
	handle(s, route{"POST /api/orders/import", "importOrders", auth.Manage, "Add or replace orders from a sheet"}, s.importOrders, takesFile())
	register(s, route{"GET /api/orders/export", "exportOrders", auth.Manage, "Download the imported orders as a sheet, without customers' contacts"},
		func(ctx context.Context, in *exportAgentFile) (*huma.StreamResponse, error) {
			a, err := s.agent(ctx, in.AgentID)
			if err != nil {
				return nil, err
			}
			return in.stream(a.ID+"-orders", func(w io.Writer) error { return sheet.Write(w, in.Format, s.Store.Orders(ctx, a.ID)) }), nil
		})
	handle(s, route{"PUT /api/orders/{orderId}", "putOrder", auth.Manage, "Add or replace one order"}, s.putOrder)
	handleEmpty(s, route{"DELETE /api/orders/{orderId}", "deleteOrder", auth.Manage, "Delete an imported order"},
		func(ctx context.Context, in *OrderPath) error {
			a, err := s.agent(ctx, in.AgentID)
			if err != nil {
				return err
			}
			return s.Store.DeleteOrder(ctx, a.ID, order.Number(in.OrderID))
		})
	handle(s, route{"POST /api/orders/test", "testOrder", auth.Manage, "Ask the order source for an order, to check the connection"}, s.testOrder, changesNothing)
}

func (s *Server) importOrders(ctx context.Context, in *Upload) (out orderImport, err error) {
	a, err := s.agent(ctx, in.AgentID)
	if err != nil {
		return out, err
	}
	format, err := table.FormatOf(in.ContentType)
	if err != nil {
		return out, err
	}
	out.Imported, err = s.Store.ImportOrders(ctx, a.ID, sheet.Read(in.reader(maxOrdersBytes), format))
	return out, orNoRows(out.Imported, err)
}

func (s *Server) putOrder(ctx context.Context, in *struct {
	OrderPath
	Body ownedOrder
}) (order.Order, error) {
	a, err := s.agent(ctx, in.AgentID)
	if err != nil {
		return order.Order{}, err
	}
	o := in.Body.Order
	o.ID = in.OrderID
	if owner := (customer.Contact{ID: in.Body.CustomerID, Phone: in.Body.Phone, Email: in.Body.Email}); !owner.IsZero() {
		o.Owners = []customer.Contact{owner}
	}
	o = sheet.Tidy(o)
	_, err = s.Store.ImportOrders(ctx, a.ID, func(yield func(order.Order, error) bool) { yield(o, sheet.Check(o)) })
	return o, err
}
