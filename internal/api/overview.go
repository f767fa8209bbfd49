package api

import (
	"context"

	"sahayak/internal/auth"
	"sahayak/internal/overview"
)

type overviewQuery struct {
	AgentFilter
	From     string `query:"from" doc:"An RFC 3339 time, or a date in timeZone. By default, seven days before to."`
	To       string `query:"to" doc:"A time, or a date, which is included. By default, today."`
	TimeZone string `query:"timeZone" maxLength:"64" doc:"Such as Asia/Kolkata. By default, UTC."`
}

func (s *Server) overviewRoutes() {
	handle(s, route{"GET /api/overview", "getOverview", auth.Read, "Get the figures of a period"},
		func(ctx context.Context, in *overviewQuery) (report overview.Report, err error) {
			agents, err := agentsToList(ctx, in.AgentID)
			if err != nil {
				return report, err
			}
			period, err := overview.ParsePeriod(in.From, in.To, in.TimeZone, s.Now())
			if err != nil {
				return report, err
			}
			return overview.Read(ctx, s.Store, agents, period, s.Now())
		}, asTool)
}
