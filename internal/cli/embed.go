package cli

import (
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
)

// embedBatch is how many texts go into one call.
const embedBatch = 64

type embedding struct {
	Text      string    `json:"text"`
	Embedding []float64 `json:"embedding"`
}

func embedCommand() *cobra.Command {
	cmd := command("embed [TEXT...]", "Get the embedding of each text, or of each line of standard input", nil, embed)
	cmd.Flags().String("model", "", "`id` or alias of an embedding model")
	_ = cmd.MarkFlagRequired("model") // it exists
	return cmd
}

func embed(cmd *cobra.Command, texts []string, c *client.Client) error {
	if len(texts) == 0 {
		for line, err := range inputLines(cmd, func() {}) {
			if err != nil {
				return err
			}
			texts = append(texts, line)
		}
	}
	if len(texts) == 0 {
		return misuse(errors.New("there is no text, as an argument or on standard input"))
	}
	embeddings, err := embedAll(cmd, c, texts)
	if err != nil {
		return err
	}
	return showTable(cmd, embeddings, "DIMENSIONS STARTS TEXT", func(e embedding) []any {
		return []any{len(e.Embedding), fmt.Sprintf("%.4f", e.Embedding[:min(len(e.Embedding), 3)]), brief(e.Text)}
	})
}

func embedAll(cmd *cobra.Command, c *client.Client, texts []string) (all []embedding, _ error) {
	defer startProgress(cmd, fmt.Sprintf("Embedding %d texts", len(texts)), 0).stop()
	type vector struct {
		Index     int
		Embedding []float64
	}
	for batch := range slices.Chunk(texts, embedBatch) {
		reply, err := client.Send[struct{ Data []vector }](cmd.Context(), c, http.MethodPost, "/v1/embeddings", struct {
			Model string   `json:"model"`
			Input []string `json:"input"`
		}{flagText(cmd, "model"), batch})
		if err != nil {
			return nil, err
		}
		if len(reply.Data) != len(batch) {
			return nil, fmt.Errorf("the model gave %d embeddings for %d texts", len(reply.Data), len(batch))
		}
		slices.SortStableFunc(reply.Data, func(a, b vector) int { return a.Index - b.Index })
		for i, v := range reply.Data {
			all = append(all, embedding{batch[i], v.Embedding})
		}
	}
	return all, nil
}
