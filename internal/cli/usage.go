package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
	"sahayak/internal/llm"
)

var usageFilters = filters{
	fromTime, toTime,
	{"key-id", "key", "`id` of the key that called", keyIDs},
	{"use-case", "useCase", "the `label` that the calls gave", nil},
	{"provider", "provider", "`name` of the provider", nil},
	{"region", "region", "the provider's `region`", nil},
	{"model", "model", "`id` of the model", nil},
}

func usageCommand() *cobra.Command {
	var by []string
	cmd := command("usage", "Sum the calls to models, their tokens and their cost, this month by default", nil,
		func(cmd *cobra.Command, _ []string, c *client.Client) error {
			path := client.Query(usageFilters.on(cmd, "/api/usage"), "groupBy", strings.Join(by, ","))
			return call(cmd, c, get(path), func(p *page, report usageReport) { report.describe(p, by) })
		})
	cmd.Flags().StringSliceVar(&by, "by", []string{"model"}, "`what` to group by, of hour, day, key, useCase, provider, region and model")
	completeFlag(cmd, "by", oneOf("hour", "day", "key", "useCase", "provider", "region", "model"))
	return usageFilters.addTo(cmd)
}

type usageReport struct {
	Items []llm.UsageRow
	Total llm.Totals
}

func (r usageReport) describe(p *page, by []string) {
	row := func(label string, t llm.Totals) {
		p.row(label, t.Calls, t.Failures, t.CacheHits, t.InputTokens, t.OutputTokens, fmt.Sprintf("%.4f", t.Cost))
	}
	p.header(strings.ToUpper(strings.Join(by, "/")) + " CALLS FAILED CACHED TOKENS-IN TOKENS-OUT USD")
	for _, item := range r.Items {
		values := map[string]any{
			"hour": item.Time, "day": item.Time.UTC().Format(time.DateOnly),
			"key": item.Principal, "useCase": item.UseCase, "provider": item.Provider, "region": item.Region, "model": item.Model,
		}
		var labels []string
		for _, dimension := range by {
			labels = append(labels, cell(values[dimension]))
		}
		row(strings.Join(labels, " / "), item.Totals)
	}
	row("total", r.Total)
}
