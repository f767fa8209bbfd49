package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// maxCell is how many characters of free text a table shows.
const maxCell = 80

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

// page is text for people. Rows that follow one another line up as a table.
type page struct{ table *tabwriter.Writer }

func newPage(w io.Writer) *page {
	return &page{tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.StripEscape)}
}

func (p *page) flush() error { return p.table.Flush() }

// line writes text, which may have several lines.
func (p *page) line(format string, args ...any) {
	escape := string([]byte{tabwriter.Escape}) // a tab between two of these starts no column
	fmt.Fprintln(p.table, strings.ReplaceAll(harmless(fmt.Sprintf(format, args...)), "\t", escape+"\t"+escape))
}

func (p *page) header(titles string) {
	fmt.Fprintln(p.table, strings.ReplaceAll(titles, " ", "\t"))
}

// row writes each value as a cell of one line.
func (p *page) row(values ...any) {
	cells := make([]string, len(values))
	for i, value := range values {
		cells[i] = cell(value)
	}
	fmt.Fprintln(p.table, strings.Join(cells, "\t"))
}

func cell(value any) string {
	text := fmt.Sprint(value)
	switch value := value.(type) {
	case time.Time:
		if text = ""; !value.IsZero() {
			text = value.Local().Format(time.DateTime)
		}
	case []string:
		text = strings.Join(value, ",")
	case bool:
		if text = "no"; value {
			text = "yes"
		}
	}
	return cmp.Or(harmless(strings.Join(strings.Fields(text), " ")), "-")
}

// brief cuts free text to what a table shows.
func brief(text string) string {
	if cut := fmt.Sprintf("%.*s", maxCell, text); len(cut) < len(text) {
		return cut + "…"
	}
	return text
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

// verbatim is a reply of which a command reads a part, and --json prints all.
type verbatim[T any] struct {
	is  T
	raw json.RawMessage
}

func (v *verbatim[T]) UnmarshalJSON(data []byte) error {
	v.raw = bytes.Clone(data)
	return json.Unmarshal(data, &v.is)
}

func (v verbatim[T]) MarshalJSON() ([]byte, error) { return v.raw.MarshalJSON() }

// isTerminal reports whether a command's input or output is a terminal.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
