package api

import (
	"context"
	"errors"
	"strings"

	"sahayak/internal/order"
	"sahayak/internal/order/connector"
	"sahayak/internal/tool"
)

type orderTest struct {
	Outcome string        `json:"outcome" enum:"found,not_found,wrong_credentials,wrong_address,unavailable"`
	Message string        `json:"message"`
	Orders  []order.Order `json:"orders"`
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
