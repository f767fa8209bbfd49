package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"sahayak/internal/app"
	"sahayak/internal/auth"
	"sahayak/internal/live"
	"sahayak/internal/store"
)

// withStore runs a command on the database itself, so that it needs no key or login.
func withStore(config *app.Config, do func(*cobra.Command, []string, *store.Store) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) (err error) {
		// A mistyped folder must not pass for an installation without keys or users.
		if _, err := os.Stat(config.DatabasePath()); err != nil && config.Database == "" && cmd.Name() != "create" {
			return fmt.Errorf("there is no database in %s: name the server's folder with --data", config.DataDir)
		}
		db, err := app.OpenStore(cmd.Context(), *config, &live.Local{})
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, db.Close()) }()
		return do(cmd, args, db)
	}
}

func usersCommand(config *app.Config) *cobra.Command {
	cmd := &cobra.Command{Use: "users", Short: "List the dashboard's users, and reset a password"}
	cmd.AddCommand(&cobra.Command{
		Use: "list", Short: "List the users", Args: cobra.NoArgs,
		RunE: withStore(config, func(cmd *cobra.Command, _ []string, db *store.Store) error {
			users, err := auth.NewUsers(db, config.Now).List(cmd.Context())
			if err != nil {
				return err
			}
			return printUsers(cmd.OutOrStdout(), users)
		}),
	}, &cobra.Command{
		Use: "reset-password EMAIL", Short: "Give a user a random password and print it, once", Args: cobra.ExactArgs(1),
		RunE: withStore(config, func(cmd *cobra.Command, args []string, db *store.Store) error {
			password, err := auth.NewUsers(db, config.Now).ResetPassword(cmd.Context(), args[0])
			if err == nil {
				fmt.Fprintf(cmd.ErrOrStderr(), "%s is signed out everywhere. This is the new password; change it after signing in.\n", args[0])
				fmt.Fprintln(cmd.OutOrStdout(), password)
			}
			return err
		}),
	})
	return cmd
}

func printUsers(w io.Writer, users []auth.User) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "EMAIL\tNAME\tROLE")
	for _, user := range users {
		fmt.Fprintf(table, "%s\t%s\t%s\n", user.Email, user.Name, user.Role)
	}
	return table.Flush()
}
