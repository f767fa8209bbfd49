package cli

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
)

// completionTimeout is how long a shell waits for the server's names.
const completionTimeout = 2 * time.Second

// choices lists what an argument or a flag may be. An entry may end with a tab and a description.
type choices func(*cobra.Command) []string

func (list choices) complete(cmd *cobra.Command, _ []string, begun string) ([]string, cobra.ShellCompDirective) {
	_ = flagsFromEnvironment(cmd.Flags()) // completion runs no hooks, and has nowhere to report to
	return slices.DeleteFunc(list(cmd), func(choice string) bool { return !strings.HasPrefix(choice, begun) }), cobra.ShellCompDirectiveNoFileComp
}

// first completes a command's first argument.
func (list choices) first(cmd *cobra.Command, args []string, begun string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return list.complete(cmd, args, begun)
}

func completeFlag(cmd *cobra.Command, name string, list choices) {
	_ = cmd.RegisterFlagCompletionFunc(name, list.complete) // fails only for a flag that is not there
}

func oneOf[T ~string](values ...T) choices {
	return func(*cobra.Command) (all []string) {
		for _, value := range values {
			all = append(all, string(value))
		}
		return all
	}
}

var profileNames choices = func(*cobra.Command) []string {
	file, err := readProfiles()
	if err != nil {
		return nil
	}
	return slices.Sorted(maps.Keys(file.Profiles))
}

// listedAt offers the ids on the first page of one of the server's lists, or the
// names if its items have no ids.
func listedAt(path string) choices {
	return func(cmd *cobra.Command) (found []string) {
		c, err := connect(cmd)
		if err != nil {
			return nil
		}
		defer c.Close()
		ctx, cancel := context.WithTimeout(cmd.Context(), completionTimeout)
		defer cancel()
		listed, _ := client.Get[client.Page[struct{ ID, Name, Tool, Reason string }]](ctx, c, client.Query(path, "limit", "1000")) // then there are none
		for _, item := range listed.Items {
			if item.ID == "" {
				found = append(found, cell(item.Name))
			} else {
				found = append(found, cell(item.ID)+"\t"+cell(cmp.Or(item.Name, item.Tool, item.Reason)))
			}
		}
		return found
	}
}

var (
	agentIDs = listedAt("/api/agents")
	keyIDs   = listedAt("/api/keys")
)
