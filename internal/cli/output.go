package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// withJSON gives a command, and those below it, the flag that show reads.
func withJSON(cmd *cobra.Command) *cobra.Command {
	cmd.PersistentFlags().Bool("json", false, "print JSON, for scripts")
	return cmd
}

func wantsJSON(cmd *cobra.Command) bool { return flagText(cmd, "json") == "true" }

// show prints a command's result: value under --json, and otherwise what forPeople
// writes. Nothing that it prints can steer a terminal.
//
//	return show(cmd, scores, func(p *page) {
//		p.row("EVALUATOR", "MEAN")
//		p.row(name, mean)
//		p.line("%d passed", n)
//	})
func show(cmd *cobra.Command, value any, forPeople func(*page)) error {
	if wantsJSON(cmd) {
		return writeJSON(cmd.OutOrStdout(), value, "  ")
	}
	p := newPage(cmd.OutOrStdout())
	forPeople(p)
	return p.flush()
}

// say is show for a result of one line.
func say(cmd *cobra.Command, value any, format string, args ...any) error {
	return show(cmd, value, func(p *page) { p.line(format, args...) })
}

// done says what a command did to a thing, when the server's reply has no body.
func done(cmd *cobra.Command, deed, id string) error {
	return say(cmd, map[string]string{strings.ToLower(deed): id}, "%s %s", deed, id)
}

// showTable is show for a list. The header's titles are separated by spaces.
func showTable[T any](cmd *cobra.Command, items []T, header string, row func(T) []any) error {
	return show(cmd, append([]T{}, items...), func(p *page) {
		p.header(header)
		for _, item := range items {
			p.row(row(item)...)
		}
	})
}

// note tells a person something that is not the result, on standard error.
func note(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), harmless(fmt.Sprintf(format, args...)))
}

// steers reports whether a character moves the cursor, starts an escape sequence or
// reorders the text around it.
func steers(r rune) bool {
	return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control)
}

// harmless writes each character that steers as its JSON escape, so that it is seen.
func harmless(text string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if steers(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func writeJSON(w io.Writer, value any, indent string) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(w, harmless(encoded.String()))
	return err
}

// isTerminal reports whether a command's input or output is a terminal.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
