package api

import (
	"context"
	"io"

	"github.com/danielgtaylor/huma/v2"

	"sahayak/internal/auth"
	"sahayak/internal/order/sheet"
)

func (s *Server) orderExportRoutes() {
	register(s, route{"GET /api/orders/export", "exportOrders", auth.Manage, "Download the imported orders as a sheet, without customers' contacts"},
		func(ctx context.Context, in *exportAgentFile) (*huma.StreamResponse, error) {
			a, err := s.agent(ctx, in.AgentID)
			if err != nil {
				return nil, err
			}
			return in.stream(a.ID+"-orders", func(w io.Writer) error { return sheet.Write(w, in.Format, s.Store.Orders(ctx, a.ID)) }), nil
		})
}
