package api

import (
	"context"
	"slices"
	"time"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/llm"
)

const maxUsageRows = 20_000

type usageReport struct {
	Items []llm.UsageRow `json:"items"`
	Total llm.Totals     `json:"total"`
}

type purged struct {
	Purged int `json:"purged"`
}

func (s *Server) usageRoutes() {
	handle(s, route{"GET /api/usage", "getUsage", auth.Read, "Sum the calls to models, their tokens and their cost"}, s.getUsage, asTool)
	handle(s, route{"PUT /api/keys/{id}/model-limits", "limitKey", auth.Admin, "Replace the terms on which a key uses models"},
		func(ctx context.Context, in *struct {
			KeyPath
			Body auth.ModelLimits
		}) (auth.ModelLimits, error) {
			return in.Body, s.Keys.Limit(ctx, in.ID, in.Body)
		})
	handle(s, route{"DELETE /api/keys/{id}/cache", "purgeKeyCache", auth.Admin, "Forget the model replies cached for a key"},
		func(ctx context.Context, in *KeyPath) (purged, error) {
			keys, err := s.Keys.List(ctx)
			if err != nil {
				return purged{}, err
			}
			if !slices.ContainsFunc(keys, func(key auth.Key) bool { return key.ID == in.ID }) {
				return purged{}, fault.NotFound("key", in.ID)
			}
			count, err := s.Models.Purge(ctx, in.ID)
			return purged{count}, err
		})
}

func (s *Server) getUsage(ctx context.Context, in *struct {
	GroupBy  []string `query:"groupBy" enum:"hour,day,key,useCase,provider,region,model" uniqueItems:"true" doc:"Separated by commas."`
	From     string   `query:"from" doc:"An RFC 3339 time, or a UTC date. By default, the start of this month."`
	To       string   `query:"to" doc:"An RFC 3339 time, or a UTC date, which is included."`
	Key      string   `query:"key"`
	UseCase  string   `query:"useCase"`
	Provider string   `query:"provider"`
	Region   string   `query:"region"`
	Model    string   `query:"model"`
}) (report usageReport, err error) {
	if err := requireUntied(ctx); err != nil {
		return report, err
	}
	if slices.Contains(in.GroupBy, "hour") && slices.Contains(in.GroupBy, "day") {
		return report, fault.Invalid("groupBy", "takes hour or day, not both")
	}
	query := llm.UsageQuery{
		From: llm.MonthOf(s.Now()), GroupBy: in.GroupBy, Limit: maxUsageRows + 1,
		Principal: in.Key, UseCase: in.UseCase, Provider: in.Provider, Region: in.Region, Model: in.Model,
	}
	from, err := instant("from", in.From, 0)
	if err != nil {
		return report, err
	}
	before, err := instant("to", in.To, 24*time.Hour)
	if err != nil {
		return report, err
	}
	if from != 0 {
		query.From = from.Time()
	}
	if before != 0 {
		query.Before = before.Time()
	}
	if report.Items, err = s.Store.Usage(ctx, query); len(report.Items) > maxUsageRows {
		return usageReport{}, fault.Invalid("groupBy", "gives more than %d rows: group by less, or shorten the period", maxUsageRows)
	}
	for _, row := range report.Items {
		report.Total.Add(row.Totals)
	}
	return report, err
}
