package api

import (
	"context"
	"errors"
	"strings"

	"sahayak/internal/auth"
	"sahayak/internal/customer"
	"sahayak/internal/order"
	"sahayak/internal/order/connector"
	"sahayak/internal/order/sheet"
	"sahayak/internal/table"
	"sahayak/internal/tool"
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

type orderTest struct {
	Outcome string        `json:"outcome" enum:"found,not_found,wrong_credentials,wrong_address,unavailable"`
	Message string        `json:"message"`
	Orders  []order.Order `json:"orders"`
}

func (s *Server) orderRoutes() {
	handle(s, route{"POST /api/orders/import", "importOrders", auth.Manage, "Add or replace orders from a sheet"}, s.importOrders, takesFile())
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

func (s *Server) testOrder(ctx context.Context, in *struct {
	AgentQuery
	Body struct {
		OrderID string `json:"orderId" required:"true" minLength:"1" maxLength:"64"`
	}
}) (out orderTest, err error) {
	a, err := s.agent(ctx, in.AgentID)
	if err != nil {
		return out, err
	}
	lookup, number := a.Toolset[tool.OrderLookup], order.Number(in.Body.OrderID)
	candidates, _, err := connector.Uncached(lookup.Orders).Find(ctx, number)
	out = orderTest{Outcome: "found", Message: "The order was found.", Orders: []order.Order{}}
	for _, o := range candidates {
		if number.Names(order.Number(o.ID)) {
			out.Orders = append(out.Orders, o)
		}
	}
	switch {
	case errors.Is(err, connector.ErrCredentials):
		out.Outcome, out.Message = "wrong_credentials", err.Error()
	case errors.Is(err, connector.ErrAddress):
		out.Outcome, out.Message = "wrong_address", err.Error()
	case err != nil:
		out.Outcome, out.Message = "unavailable", err.Error()
	case len(out.Orders) == 0 && lookup.Source == nil:
		out.Outcome, out.Message = "not_found", "No imported order has this number."
	case len(out.Orders) == 0:
		out.Outcome, out.Message = "not_found", strings.TrimSpace("The connection works, but no order has this number. "+lookup.Source.NotFoundHint())
	}
	return out, nil
}
