package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"sahayak/internal/app"
	"sahayak/internal/auth"
	"sahayak/internal/store"
)

func keysCommand(config *app.Config) *cobra.Command {
	withKeys := func(do func(*cobra.Command, []string, *auth.Keys) error) func(*cobra.Command, []string) error {
		return withStore(config, func(cmd *cobra.Command, args []string, db *store.Store) error {
			keys, err := auth.NewKeys(db, "", config.Now)
			if err != nil {
				return err
			}
			return do(cmd, args, keys)
		})
	}

	var (
		holder auth.Principal
		scopes []string
	)
	create := &cobra.Command{
		Use:     "create NAME",
		Short:   "Make a key and print it, once",
		Example: "  sahayak keys create storefront --scopes run,vouch --agents demo",
		Args:    cobra.ExactArgs(1),
		RunE: withKeys(func(cmd *cobra.Command, args []string, keys *auth.Keys) error {
			holder.Name = args[0]
			for _, scope := range scopes {
				holder.Scopes = append(holder.Scopes, auth.Scope(scope))
			}
			key, token, err := keys.Create(cmd.Context(), holder)
			if err == nil {
				fmt.Fprintf(cmd.ErrOrStderr(), "Made %s with the scopes %v. Keep it now; it is not stored.\n", key.ID, key.Scopes)
				fmt.Fprintln(cmd.OutOrStdout(), token)
			}
			return err
		}),
	}
	create.Flags().StringSliceVar(&scopes, "scopes", []string{string(auth.Run)}, fmt.Sprintf("what the key may do, of %v", auth.Scopes))
	create.Flags().StringSliceVar(&holder.Agents, "agents", nil, "`ids` of the only agents that the key may use")
	create.Flags().StringVar(&holder.Purpose, "purpose", "", "`what` the key is for, which policies can read")
	create.Flags().IntVar(&holder.RatePerMinute, "rate", auth.DefaultRatePerMinute, "`requests` a minute")
	create.Flags().AddFlagSet(modelLimitFlags(&holder.ModelLimits))
	limit := &cobra.Command{Use: "limit ID", Short: "Change the terms on which a key uses models", Args: cobra.ExactArgs(1), RunE: withKeys(limitKey)}
	limit.Flags().AddFlagSet(modelLimitFlags(&auth.ModelLimits{}))

	cmd := &cobra.Command{
		Use:   "keys",
		Short: "Make, list, limit and revoke API keys",
		// Without these two, a mistyped subcommand prints the help and succeeds.
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(create, limit,
		&cobra.Command{Use: "list", Short: "List the keys", Args: cobra.NoArgs, RunE: withKeys(listKeys)},
		&cobra.Command{Use: "revoke ID", Short: "Revoke a key", Args: cobra.ExactArgs(1), RunE: withKeys(revokeKey)})
	return cmd
}

func listKeys(cmd *cobra.Command, _ []string, keys *auth.Keys) error {
	all, err := keys.List(cmd.Context())
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tNAME\tSTARTS\tSCOPES\tAGENTS\tSTATE")
	for _, key := range all {
		agents, state := "all", "active"
		if len(key.Agents) > 0 {
			agents = strings.Join(key.Agents, ",")
		}
		if key.RevokedAt != nil {
			state = "revoked " + key.RevokedAt.Format(time.DateOnly)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%v\t%s\t%s\n", key.ID, key.Name, key.Hint, key.Scopes, agents, state)
	}
	return table.Flush()
}

func revokeKey(cmd *cobra.Command, args []string, keys *auth.Keys) error {
	if err := keys.Revoke(cmd.Context(), args[0]); err != nil {
		return err
	}
	fmt.Fprintln(cmd.OutOrStdout(), "Revoked", args[0])
	return nil
}
