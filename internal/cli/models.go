package cli

import (
	"github.com/spf13/cobra"

	"sahayak/internal/client"
)

type offeredModel struct {
	ID       string `json:"id"`
	Provider string `json:"owned_by"`
}

func modelsCommand() *cobra.Command {
	return command("models", "List the models that the key can use", nil, func(cmd *cobra.Command, _ []string, c *client.Client) error {
		offered, err := client.Get[struct{ Data []verbatim[offeredModel] }](cmd.Context(), c, "/v1/models")
		if err != nil {
			return err
		}
		return showTable(cmd, offered.Data, "MODEL PROVIDER", func(m verbatim[offeredModel]) []any { return []any{m.is.ID, m.is.Provider} })
	})
}
