package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"iter"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// input is standard input, with reads that end when the command is interrupted.
func input(cmd *cobra.Command) io.ReadCloser {
	reader, writer := io.Pipe()
	stdin := cmd.InOrStdin()
	go func() {
		_, err := io.Copy(writer, stdin)
		writer.CloseWithError(err)
	}()
	context.AfterFunc(cmd.Context(), func() { writer.CloseWithError(context.Canceled) })
	return reader
}

// inputLines yields the lines of standard input that are not blank, and calls
// before ahead of each read.
func inputLines(cmd *cobra.Command, before func()) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		stdin := input(cmd)
		defer stdin.Close()
		lines := bufio.NewScanner(stdin)
		lines.Buffer(nil, 1<<20)
		for before(); lines.Scan(); before() {
			if line := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff")); line != "" && !yield(line, nil) {
				return
			}
		}
		if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield("", misuse(errors.New("a line of the input is over 1 MB")))
		} else if err != nil {
			yield("", err)
		}
	}
}

// readSecret asks at a terminal without showing what is typed, or else reads
// standard input.
func readSecret(cmd *cobra.Command, prompt string) (string, error) {
	if !isTerminal(cmd.InOrStdin()) {
		content, err := readFile(cmd, standardStream, 64<<10)
		return strings.TrimSpace(string(content)), err
	}
	terminal := int(cmd.InOrStdin().(*os.File).Fd())
	// In raw mode Ctrl-C is a key, so that the terminal is always put back.
	before, err := term.MakeRaw(terminal)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(terminal, before) }()
	secret, err := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{cmd.InOrStdin(), cmd.ErrOrStderr()}, "").ReadPassword(prompt)
	if errors.Is(err, io.EOF) {
		return "", context.Canceled
	}
	return strings.TrimSpace(secret), err
}
