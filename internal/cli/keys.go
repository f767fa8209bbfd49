package cli

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sahayak/internal/app"
	"sahayak/internal/auth"
)

func keysCommand(config *app.Config) *cobra.Command {
	var (
		holder auth.Principal
		scopes []string
	)
	create := &cobra.Command{
		Use:     "create NAME",
		Short:   "Make a key and print it, once",
		Example: "  sahayak keys create storefront --scopes run,vouch --agents demo",
		Args:    cobra.ExactArgs(1),
		RunE: withKeys(config, func(cmd *cobra.Command, args []string, keys keyring) error {
			holder.Name = args[0]
			for _, scope := range scopes {
				holder.Scopes = append(holder.Scopes, auth.Scope(scope))
			}
			key, token, err := keys.Create(cmd.Context(), holder)
			if err != nil {
				return err
			}
			note(cmd, "Made %s with the scopes %v, for %s. Keep it now; it is not stored.", key.ID, key.Scopes, keys)
			return say(cmd, issuedKey{key, token}, "%s", token)
		}),
	}
	create.Flags().StringSliceVar(&scopes, "scopes", []string{string(auth.Run)}, fmt.Sprintf("what the key may do, of %v", auth.Scopes))
	create.Flags().StringSliceVar(&holder.Agents, "agents", nil, "`ids` of the only agents that the key may use")
	create.Flags().StringVar(&holder.Purpose, "purpose", "", "`what` the key is for, which policies can read")
	create.Flags().IntVar(&holder.RatePerMinute, "rate", auth.DefaultRatePerMinute, "`requests` a minute")
	create.Flags().AddFlagSet(modelLimitFlags(&holder.ModelLimits))
	limit := &cobra.Command{Use: "limit ID", Short: "Change the terms on which a key uses models", Args: cobra.ExactArgs(1), RunE: withKeys(config, limitKey)}
	limit.Flags().AddFlagSet(modelLimitFlags(&auth.ModelLimits{}))

	revoke := &cobra.Command{Use: "revoke ID", Short: "Revoke a key", Args: cobra.ExactArgs(1), RunE: withKeys(config, revokeKey)}
	limit.ValidArgsFunction, revoke.ValidArgsFunction = keyIDs.first, keyIDs.first
	completeFlag(create, "agents", agentIDs)
	completeFlag(create, "scopes", oneOf(auth.Scopes...))

	cmd := group("keys", "Make, list, limit and revoke API keys", create, limit, revoke,
		&cobra.Command{Use: "list", Short: "List the keys", Args: cobra.NoArgs, RunE: withKeys(config, listKeys)})
	cmd.Long = cmd.Short + ".\n\nWith --data these work on the database, and need no key. Without it they work on\n" +
		"the server, if a flag, a variable or a profile names one, and otherwise on ./data."
	return withJSON(forServer(cmd))
}

func listKeys(cmd *cobra.Command, _ []string, keys keyring) error {
	all, err := keys.List(cmd.Context())
	if err != nil {
		return err
	}
	return showTable(cmd, all, "ID NAME STARTS SCOPES AGENTS STATE", func(key auth.Key) []any {
		state := "active"
		if key.RevokedAt != nil {
			state = "revoked " + key.RevokedAt.Format(time.DateOnly)
		}
		return []any{key.ID, key.Name, key.Hint, key.Scopes, cmp.Or(strings.Join(key.Agents, ","), "all"), state}
	})
}

func revokeKey(cmd *cobra.Command, args []string, keys keyring) error {
	if err := keys.Revoke(cmd.Context(), args[0]); err != nil {
		return err
	}
	return done(cmd, "Revoked", args[0])
}
