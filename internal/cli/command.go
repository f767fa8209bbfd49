package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
)

// group is a command that only holds others. A mistyped one of them is an error.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use: name, Short: short, SuggestionsMinimumDistance: 2,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			if like := cmd.SuggestionsFor(args[0]); len(like) > 0 {
				return fmt.Errorf("unknown command %q: did you mean %s?", args[0], strings.Join(like, " or "))
			}
			return fmt.Errorf("unknown command %q", args[0])
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(commands...)
	return cmd
}

// command returns a command for a server. Its usage line says how many arguments
// it takes: "show ID", "purge [KEY_ID]", "embed [TEXT...]". names, if it is not nil,
// completes the first.
func command(use, short string, names choices, do func(*cobra.Command, []string, *client.Client) error) *cobra.Command {
	most := strings.Count(use, " ")
	least := most - strings.Count(use, "[")
	cmd := &cobra.Command{Use: use, Short: short, RunE: withClient(do)}
	cmd.Args = func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("%s is missing", strings.Fields(use)[1+len(args)])
		case len(args) > most && !strings.Contains(use, "..."):
			return fmt.Errorf("%.40q is one argument too many", args[most])
		}
		for i, arg := range args[:least] {
			if arg == "" { // as from a variable that is not set
				return fmt.Errorf("%s is empty", strings.Fields(use)[1+i])
			}
		}
		return nil
	}
	if names != nil {
		cmd.ValidArgsFunction = names.first
	} else if !strings.Contains(use, "FILE") {
		cmd.ValidArgsFunction = cobra.NoFileCompletions
	}
	return cmd
}

// optional returns an argument that may be left out.
func optional(args []string, i int) string {
	if i < len(args) {
		return args[i]
	}
	return ""
}
