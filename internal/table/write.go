package table

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
)

// Write writes a table whose cells Read returns unchanged, but for the tidying
// that Row.Get describes. No cell becomes a formula in a spreadsheet.
func Write(w io.Writer, f Format, header []string, rows iter.Seq[[]string]) error {
	var write func(*bufio.Writer, []string, iter.Seq[[]string]) error
	switch f {
	case CSV, TSV:
		write = f.writeDelimited
	case XLSX:
		write = writeWorkbook
	case JSONLines:
		write = writeJSON
	default:
		return unknownFormat(f)
	}
	out := bufio.NewWriter(w)
	if err := write(out, header, rows); err != nil {
		return fmt.Errorf("write table: %w", err)
	}
	return out.Flush()
}

// writeDelimited writes for Excel, which needs the byte-order mark to see UTF-8.
// A bufio.Writer keeps its first error, so one check a row is enough.
func (f Format) writeDelimited(out *bufio.Writer, header []string, rows iter.Seq[[]string]) error {
	_, _ = out.WriteString("\uFEFF")
	for row := range withHeader(header, rows) {
		for i, cell := range row {
			if i > 0 {
				_ = out.WriteByte(f.delimiter())
			}
			_, _ = out.WriteString(quote(escapeFormula(tidy(cell))))
		}
		if _, err := out.WriteString("\r\n"); err != nil {
			return err
		}
	}
	return nil
}

// quote protects every delimiter that a spreadsheet might split on, since the
// text after it could start a formula.
func quote(cell string) string {
	if !strings.ContainsAny(cell, ",;\t|\"\n") {
		return cell
	}
	return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
}

func writeJSON(out *bufio.Writer, header []string, rows iter.Seq[[]string]) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for row := range rows {
		object := make(map[string]string, len(header))
		for i, cell := range row[:min(len(row), len(header))] {
			object[header[i]] = cell
		}
		if err := encoder.Encode(object); err != nil {
			return err
		}
	}
	return nil
}

func writeWorkbook(out *bufio.Writer, header []string, rows iter.Seq[[]string]) error {
	book := excelize.NewFile()
	defer book.Close()
	stream, err := book.NewStreamWriter(book.GetSheetName(0))
	if err != nil {
		return err
	}
	number := 0
	for row := range withHeader(header, rows) {
		if number++; number > excelize.TotalRows {
			return rowError(number, "", "a workbook holds no more rows; export as CSV")
		}
		cells := make([]any, len(row))
		for i, cell := range row {
			// excelize would cut the cell short without a word.
			if len(cell) > excelize.TotalCellChars && len(utf16.Encode([]rune(cell))) > excelize.TotalCellChars {
				return rowError(number, columnLetter(i), "is too long for a workbook; export as CSV")
			}
			cells[i] = tidy(cell)
		}
		if err := stream.SetRow(fmt.Sprint("A", number), cells); err != nil {
			return err
		}
	}
	if err := stream.Flush(); err != nil {
		return err
	}
	return book.Write(out)
}

func withHeader(header []string, rows iter.Seq[[]string]) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		if yield(header) {
			rows(yield)
		}
	}
}
