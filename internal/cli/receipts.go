package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"sahayak/internal/receipt"
)

func receiptsCommand() *cobra.Command {
	var publicKey, headFile string
	verify := &cobra.Command{
		Use:     "verify FILE",
		Short:   "Check an export of receipts, without a server or a database",
		Example: "  sahayak receipts verify receipts.jsonl --public-key 3b6a27bc…",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			key, err := receipt.ParsePublicKey(publicKey)
			if err != nil {
				return fmt.Errorf("--public-key: %w; GET /api/receipts/key has it", err)
			}
			earlier, err := readHead(headFile)
			if err != nil {
				return fmt.Errorf("--head: %w", err)
			}
			export, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer export.Close()
			head, err := key.VerifyExport(export, earlier...)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			fmt.Fprintf(cmd.OutOrStdout(), "All %d receipts are intact, up to the head signed at %s.\n", head.Sequence, head.Time.Format(time.RFC3339))
			return nil
		},
	}
	verify.Flags().StringVar(&publicKey, "public-key", "", "the installation's public `key`")
	verify.Flags().StringVar(&headFile, "head", "", "`file` with an earlier reply of GET /api/receipts/head, which the chain must pass through")

	return group("receipts", "Check the gate's signed receipts", verify)
}

func readHead(file string) ([]receipt.Head, error) {
	if file == "" {
		return nil, nil
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	heads := make([]receipt.Head, 1)
	return heads, json.Unmarshal(content, &heads[0])
}
