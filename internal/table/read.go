package table

import (
	"errors"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxRowBytes bounds memory whatever the file holds.
const maxRowBytes = 1 << 20

// Column describes a column that the caller wants. A header matches its name or
// an alias whatever the case, spaces and punctuation.
type Column struct {
	Name    string
	Aliases []string
	// Required makes a file without the column an error. Its cells may be empty.
	Required bool
}

// Row is one row of data. It stays valid after the next is read.
type Row struct {
	// Number is the row as a spreadsheet shows it or, for JSON, the line.
	Number int

	cells  []string
	layout layout
}

// Get returns the cell of the named Column, trimmed and with "\n" for each line
// break. If the file has the column under several names, the first that is
// filled wins: the name, then the aliases in order.
func (r Row) Get(name string) string {
	for _, at := range r.layout[name] {
		if at < len(r.cells) && r.cells[at] != "" {
			return r.cells[at]
		}
	}
	return ""
}

// Has reports whether the file has the named Column. In JSON, each object
// answers for itself.
func (r Row) Has(name string) bool {
	return len(r.layout[name]) > 0
}

// Read streams the rows under the header, skipping empty ones. An error ends the
// sequence; it is a *fault.Error unless r itself failed.
func Read(r io.Reader, f Format, columns []Column) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		emit := func(row Row) bool { return yield(row, nil) }
		var err error
		switch f {
		case CSV, TSV:
			err = readDelimited(decode(r), f, columns, emit)
		case XLSX:
			err = readWorkbook(r, columns, emit)
		case JSONLines:
			err = readJSON(decode(r), columns, emit)
		default:
			err = unknownFormat(f)
		}
		if err != nil && !errors.Is(err, io.EOF) {
			yield(Row{}, err)
		}
	}
}

// decode honours a byte-order mark and passes any other bytes on unchanged.
func decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

var plainBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "")

// tidy gives a cell the form that Get promises.
func tidy(cell string) string {
	if strings.ContainsAny(cell, "\r\x00") {
		cell = plainBreaks.Replace(cell)
	}
	return strings.TrimSpace(cell)
}
