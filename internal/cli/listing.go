package cli

import (
	"strconv"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
)

// filter is a flag that stands for a query parameter. The server checks its value.
type filter struct {
	flag, parameter, usage string
	values                 choices
}

var byAgent = filter{"agent", "agentId", "`id` of the agent", agentIDs}

// filters are a command's filter flags.
type filters []filter

func (all filters) addTo(cmd *cobra.Command) *cobra.Command {
	for _, f := range all {
		if cmd.Flags().String(f.flag, "", f.usage); f.values != nil {
			completeFlag(cmd, f.flag, f.values)
		}
	}
	return cmd
}

func (all filters) on(cmd *cobra.Command, path string) string {
	for _, f := range all {
		path = client.Query(path, f.parameter, flagText(cmd, f.flag))
	}
	return path
}

// listing is a command that shows one of the server's lists as a table.
type listing[T any] struct {
	use, short string
	path       string // with a %s for each argument
	names      choices
	filters    filters
	// limit is how many items are shown by default; with 0, all are.
	limit  uint
	header string
	row    func(T) []any
}

func (l listing[T]) command() *cobra.Command {
	cmd := command(l.use, l.short, l.names, func(cmd *cobra.Command, args []string, c *client.Client) error {
		items, more, err := firstOf[T](cmd, c, l.filters.on(cmd, client.Path(l.path, args...)), l.limit)
		if err != nil {
			return err
		}
		err = showTable(cmd, items, l.header, func(item verbatim[T]) []any { return l.row(item.is) })
		if more {
			note(cmd, "These are the first %d; --limit 0 shows all.", len(items))
		}
		return err
	})
	cmd.Flags().UintVarP(&l.limit, "limit", "n", l.limit, "the most `items` to show, or 0 for all")
	return l.filters.addTo(cmd)
}

// firstOf returns the start of a list, or all of it if limit is 0.
func firstOf[T any](cmd *cobra.Command, c *client.Client, path string, limit uint) (items []verbatim[T], more bool, _ error) {
	if limit > 0 && limit < 1000 {
		path = client.Query(path, "limit", strconv.Itoa(int(limit)+1))
	}
	for item, err := range client.List[verbatim[T]](cmd.Context(), c, path) {
		if err != nil || limit > 0 && uint(len(items)) == limit {
			return items, err == nil, err
		}
		items = append(items, item)
	}
	return items, false, nil
}
