package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"sahayak/internal/mcp"
)

func mcpCommand() *cobra.Command {
	var endpoint string
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Speak MCP on standard input and output, for a running server",
		Long:  "Speak MCP on standard input and output, for a running server.\n\nThe key is a variable only: SAHAYAK_KEY.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			key := os.Getenv("SAHAYAK_KEY")
			if key == "" {
				return errors.New("SAHAYAK_KEY must hold an API key")
			}
			return mcp.Bridge(cmd.Context(), os.Stdin, os.Stdout, endpoint, key)
		},
	}
	cmd.Flags().StringVar(&endpoint, "endpoint", "http://127.0.0.1:8080/mcp", "`URL` of the server's MCP endpoint")
	return cmd
}
