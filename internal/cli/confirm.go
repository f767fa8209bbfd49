package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
)

// deletion returns a command that deletes one thing, once the user has agreed.
func deletion(use, short, path string, names choices) *cobra.Command {
	cmd := command(use, short, names, func(cmd *cobra.Command, args []string, c *client.Client) error {
		return deleteIfAgreed(cmd, c, path, args[0])
	})
	return withYes(cmd)
}

func deleteIfAgreed(cmd *cobra.Command, c *client.Client, path, id string) error {
	if err := confirm(cmd, fmt.Sprintf("Delete %s on %s?", id, c.URL)); err != nil {
		return err
	}
	if _, err := client.Send[client.Nothing](cmd.Context(), c, http.MethodDelete, client.Path(path, id), nil); err != nil {
		return err
	}
	return done(cmd, "Deleted", id)
}

// withYes gives a command the flag that confirm reads.
func withYes(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().BoolP("yes", "y", false, "do not ask first")
	return cmd
}

func agreed(cmd *cobra.Command) bool { return flagText(cmd, "yes") == "true" }

// confirm returns an error unless the user has agreed, or does so now.
func confirm(cmd *cobra.Command, question string) error {
	if agreed(cmd) {
		return nil
	}
	if !isTerminal(cmd.InOrStdin()) {
		return misuse(errors.New("this cannot be undone: add --yes"))
	}
	fmt.Fprint(cmd.ErrOrStderr(), harmless(question), " [y/N] ")
	answer, err := bufio.NewReader(input(cmd)).ReadString('\n')
	if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
		return errors.Join(errors.New("nothing was deleted"), context.Cause(cmd.Context()))
	}
	return err
}
