// Package cli is the sahayak command.
package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"sahayak/internal/app"
)

// Main runs the process's own command line, until it is done or told to stop.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// After the first signal, a second one ends the process at once.
	context.AfterFunc(ctx, stop)
	return Run(ctx, os.Args[1:], os.Stdout, os.Stderr)
}

// Run runs a command line and returns its exit code.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	config := &app.Config{MasterKey: os.Getenv("SAHAYAK_MASTER_KEY"), AdminKey: os.Getenv("SAHAYAK_ADMIN_KEY"), Now: time.Now}
	understood := false
	root := group("sahayak", "Support chat for stores, in English, Hinglish and Hindi")
	root.Long = root.Short + ".\n\nEvery flag is also a variable: --allow-hosts is SAHAYAK_ALLOW_HOSTS.\n" +
		"Commands find their server by --url and " + keyVariable + ", or by a profile."
	root.Version, root.SilenceUsage, root.SilenceErrors = app.Version(), true, true
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := cmp.Or(flagsFromEnvironment(cmd.Flags()), cmd.ValidateRequiredFlags())
		understood = err == nil
		return err
	}
	root.PersistentFlags().StringVar(&config.DataDir, "data", "data", "`folder` for the database and the master key")
	root.PersistentFlags().StringVar(&config.Database, "database", "", "postgres:// `URL` of a database to use in place of SQLite")
	root.PersistentFlags().BoolVar(&config.NoMigrationBackup, "no-migration-backup", false, "migrate an older database without a backup, since you have taken your own")
	root.AddCommand(backupCommand(config), restoreCommand(config), copyCommand(config))
	root.AddCommand(serveCommand(config), keysCommand(config), usersCommand(config), receiptsCommand(), mcpCommand())
	addServerCommands(root)
	root.AddCommand(evalCommand())
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if !understood {
		err = misuse(fmt.Errorf("%w\nUsage: %s; see --help", err, cmd.UseLine()))
	}
	report(root, err)
	return exitCode(err)
}

// flagsFromEnvironment gives each flag that was not set its variable's value.
func flagsFromEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "SAHAYAK_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if value := os.Getenv(name); value != "" && !flag.Changed && err == nil {
			_ = flags.SetAnnotation(flag.Name, fromVariable, []string{name}) // the flag exists
			if err = flags.Set(flag.Name, value); err != nil {
				err = fmt.Errorf("%s: %w", name, err)
			}
		}
	})
	return err
}

// addServerCommands adds the commands that manage a running server.
func addServerCommands(root *cobra.Command) {
	for _, section := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Agents", []*cobra.Command{chatCommand(), agentsCommand(), faqsCommand(), intentsCommand(), ordersCommand(), customersCommand()}},
		{"What is happening", []*cobra.Command{statusCommand(), logsCommand(), ticketsCommand(), approvalsCommand(), gateCommand(), feedbackCommand()}},
		{"Language models", []*cobra.Command{modelsCommand(), providersCommand(), embedCommand(), usageCommand(), promptsCommand(), cacheCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: section.title, Title: section.title + ":"})
		for _, cmd := range section.commands {
			cmd.GroupID = section.title
			root.AddCommand(withJSON(forServer(cmd)))
		}
	}
	root.AddCommand(profilesCommand())
}
