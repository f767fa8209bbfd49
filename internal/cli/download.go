package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
)

// download streams a reply to standard output, or to a file that appears whole or not at all.
func download(cmd *cobra.Command, c *client.Client, path, name string) error {
	response, err := c.Open(cmd.Context(), get(path))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if isStandard(name) && isTerminal(cmd.OutOrStdout()) {
		return copyHarmlessly(cmd.OutOrStdout(), response.Body)
	}
	received := startProgress(cmd, "Exporting", 0)
	defer received.stop()
	write := func(w io.Writer) error {
		if _, err := io.Copy(w, io.TeeReader(response.Body, received)); err != nil {
			return fmt.Errorf("the export was cut short: %w", err)
		}
		return nil
	}
	if isStandard(name) {
		return write(cmd.OutOrStdout())
	}
	if err := replaceFile(name, 0o644, write); err != nil {
		return err
	}
	received.stop()
	return done(cmd, "Wrote", name)
}

func copyHarmlessly(terminal io.Writer, content io.Reader) error {
	for lines := bufio.NewReader(content); ; {
		line, err := lines.ReadString('\n')
		if fmt.Fprint(terminal, harmless(line)); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}
