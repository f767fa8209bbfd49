package cli

import (
	"fmt"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"sahayak/internal/app"
)

func backupCommand(config *app.Config) *cobra.Command {
	var withoutKey bool
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Write the database and the master key to one file, beside a running server",
		Long: "Write the database and the master key to one file, beside a running server.\n\n" +
			"Whoever has the file can read every customer's contact and every stored credential,\n" +
			"and sign receipts. That holds too if the key comes from SAHAYAK_MASTER_KEY.",
		Example: "  sahayak backup sahayak-$(date +%F).tar.gz",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := config.Installation().Take(cmd.Context(), args[0], !withoutKey); err != nil {
				return err
			}
			source := "the PostgreSQL database"
			if config.Database == "" {
				source = config.DatabasePath()
			}
			warning := "It holds the master key: whoever has it can read customers' contacts and stored credentials."
			if withoutKey {
				warning = "It lacks the master key, and cannot be restored without it."
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Backed up %s to %s, and verified it.\n%s\n", source, args[0], warning)
			return nil
		},
	}
	cmd.Flags().BoolVar(&withoutKey, "without-key", false, "leave the master key out, to keep it elsewhere")
	return cmd
}

func restoreCommand(config *app.Config) *cobra.Command {
	return &cobra.Command{
		Use:     "restore FILE",
		Short:   "Make an installation from a backup, in a new folder or an empty PostgreSQL database",
		Example: "  sahayak restore sahayak-2027-01-01.tar.gz --data /var/lib/sahayak",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			in := config.Installation()
			restored, err := in.Restore(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Restored the backup of %s.\n", restored.TakenAt.Format(time.RFC3339))
			if restored.KeyWritten {
				fmt.Fprintf(cmd.OutOrStdout(), "Its master key is now in %s.\n", in.MasterKeyFile)
			}
			return nil
		},
	}
}

func copyCommand(config *app.Config) *cobra.Command {
	return &cobra.Command{
		Use:     "copy",
		Short:   "Copy a stopped SQLite installation into an empty PostgreSQL database, and verify it",
		Example: "  sahayak copy --data /var/lib/sahayak --database postgres://sahayak@db.internal/sahayak",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			tables, receipts, err := config.Installation().Copy(cmd.Context())
			if err != nil {
				return err
			}
			out := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(out, "TABLE\tROWS")
			for _, t := range tables {
				if t.Rows > 0 {
					fmt.Fprintf(out, "%s\t%d\n", t.Table, t.Rows)
				}
			}
			fmt.Fprintf(out, "\nAll %d tables match in count and content, and the chain of %d receipts verifies.\n", len(tables), receipts)
			fmt.Fprintln(out, "Start each server with this --database and the same master key.")
			fmt.Fprintf(out, "Move %s away, or a command without --database will still use it.\n", config.DatabasePath())
			return out.Flush()
		},
	}
}
