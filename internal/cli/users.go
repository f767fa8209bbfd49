package cli

import (
	"errors"
	"fmt"
	"os"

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
	cmd := withJSON(group("users", "List the dashboard's users, and reset a password"))
	cmd.AddCommand(&cobra.Command{
		Use: "list", Short: "List the users", Args: cobra.NoArgs,
		RunE: withStore(config, func(cmd *cobra.Command, _ []string, db *store.Store) error {
			users, err := auth.NewUsers(db, config.Now).List(cmd.Context())
			if err != nil {
				return err
			}
			return showTable(cmd, users, "EMAIL NAME ROLE", func(user auth.User) []any { return []any{user.Email, user.Name, user.Role} })
		}),
	}, &cobra.Command{
		Use: "reset-password EMAIL", Short: "Give a user a random password and print it, once", Args: cobra.ExactArgs(1),
		RunE: withStore(config, func(cmd *cobra.Command, args []string, db *store.Store) error {
			password, err := auth.NewUsers(db, config.Now).ResetPassword(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			note(cmd, "%s is signed out everywhere. This is the new password; change it after signing in.", args[0])
			return say(cmd, map[string]string{"password": password}, "%s", password)
		}),
	})
	return cmd
}
