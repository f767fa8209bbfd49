package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
)

// modelLimitFlags returns flags that write to limits, and leave alone what is not given.
func modelLimitFlags(limits *auth.ModelLimits) *pflag.FlagSet {
	flags := pflag.NewFlagSet("model limits", pflag.ContinueOnError)
	flags.StringSliceVar(&limits.Providers, "providers", limits.Providers, "`names` of the only model providers that the key may use")
	flags.StringSliceVar(&limits.Residency, "residency", limits.Residency, "the only `regions` whose providers it may use")
	flags.Float64Var(&limits.MonthlyBudget, "monthly-budget", limits.MonthlyBudget, "US `dollars` that it may spend on models in a month")
	flags.Int64Var(&limits.MonthlyTokens, "monthly-tokens", limits.MonthlyTokens, "`tokens` that it may use in a month")
	flags.BoolVar(&limits.Mask, "mask", limits.Mask, "mask personal data before it goes to a provider")
	flags.IntVar(&limits.CacheSeconds, "cache-seconds", limits.CacheSeconds, "`seconds` to keep a model's reply for an identical request")
	flags.BoolVar(&limits.LogContent, "log-content", limits.LogContent, "keep model requests and replies in the log, masked")
	return flags
}

// limitKey changes the limits whose flags were given.
func limitKey(cmd *cobra.Command, args []string, keys keyring) error {
	all, err := keys.List(cmd.Context())
	if err != nil {
		return err
	}
	at := slices.IndexFunc(all, func(key auth.Key) bool { return key.ID == args[0] })
	if at < 0 {
		return fault.NotFound("key", args[0])
	}
	limits := all[at].ModelLimits
	modelLimitFlags(&limits).VisitAll(func(stored *pflag.Flag) {
		given := cmd.Flags().Lookup(stored.Name)
		if !given.Changed || err != nil {
			return
		}
		if list, ok := stored.Value.(pflag.SliceValue); ok {
			err = list.Replace(given.Value.(pflag.SliceValue).GetSlice())
		} else {
			err = stored.Value.Set(given.Value.String())
		}
	})
	if err == nil {
		err = keys.Limit(cmd.Context(), args[0], limits)
	}
	if err != nil {
		return err
	}
	return show(cmd, limits, func(p *page) { describeLimits(p, args[0], limits) })
}

func describeLimits(p *page, id string, limits auth.ModelLimits) {
	p.row("Key", id)
	p.row("Providers", cmp.Or(strings.Join(limits.Providers, ","), "all"))
	p.row("Regions", cmp.Or(strings.Join(limits.Residency, ","), "all"))
	p.row("USD a month", orUnlimited(limits.MonthlyBudget))
	p.row("Tokens a month", orUnlimited(limits.MonthlyTokens))
	p.row("Masks", limits.Mask)
	p.row("Cache seconds", limits.CacheSeconds)
	p.row("Logs content", limits.LogContent)
}

func orUnlimited[T int64 | float64](limit T) string {
	if limit == 0 {
		return "unlimited"
	}
	return fmt.Sprint(limit)
}
