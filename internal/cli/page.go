package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"
)

// maxCell is how many characters of free text a table shows.
const maxCell = 80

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
