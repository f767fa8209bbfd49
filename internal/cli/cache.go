package cli

import (
	"net/http"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
)

func cacheCommand() *cobra.Command {
	return group("cache", "Manage the cache of models' replies",
		command("purge [KEY_ID]", "Forget the replies cached for your own key or, as an admin, for another", keyIDs,
			func(cmd *cobra.Command, args []string, c *client.Client) error {
				request := client.Request{Method: http.MethodDelete, Path: "/v1/cache"}
				if len(args) > 0 {
					request.Path = client.Path("/api/keys/%s/cache", args[0])
				}
				return call(cmd, c, request, func(p *page, count struct{ Purged int }) { p.line("Cached replies: %d purged.", count.Purged) })
			}))
}
