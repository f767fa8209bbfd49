package table

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"sahayak/internal/fault"
)

// A workbook is a zip archive, which cannot be read as a stream. Large sheets
// are unpacked to temporary files.
const (
	maxWorkbookBytes = 32 << 20
	maxUnzippedBytes = 256 << 20
)

var errNotWorkbook = fault.New(fault.CodeInvalid,
	`the file is not an xlsx workbook, or is damaged or has a password; save it as xlsx or "CSV UTF-8"`)

// readWorkbook reads the first sheet that has the header.
func readWorkbook(r io.Reader, columns []Column, emit func(Row) bool) error {
	book, err := openWorkbook(r)
	if err != nil {
		return err
	}
	defer book.Close()
	best := &sheet{}
	for _, name := range book.GetSheetList() {
		rows := &worksheet{book: book, name: name}
		defer rows.close()
		if trial := openSheet(rows.next, columns); trial.beats(best) || len(best.head) == 0 {
			best = trial
		}
		if best.usable {
			break
		}
	}
	return best.read(emit)
}

func openWorkbook(r io.Reader) (*excelize.File, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxWorkbookBytes+1))
	if err != nil {
		return nil, fmt.Errorf("read table: %w", err)
	}
	if len(data) > maxWorkbookBytes || unzipsPastLimit(data) {
		return nil, fault.New(fault.CodeTooLarge, `a workbook may hold %d MB, or %d MB unpacked; save it as "CSV UTF-8"`,
			maxWorkbookBytes>>20, maxUnzippedBytes>>20)
	}
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnzippedBytes})
	if err == nil {
		err = usePlainFormats(book)
	}
	if err != nil {
		if book != nil {
			_ = book.Close()
		}
		return nil, errNotWorkbook
	}
	return book, nil
}

// unzipsPastLimit adds up the declared sizes, to which archive/zip holds each file.
func unzipsPastLimit(data []byte) bool {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return false
	}
	var total uint64
	for _, file := range archive.File {
		total += min(file.UncompressedSize64, maxUnzippedBytes+1)
	}
	return total > maxUnzippedBytes
}

// worksheet is a source of records.
type worksheet struct {
	book *excelize.File
	name string
	// shown has the values as formatted. stored follows it only as far as needed.
	shown, stored cursor
}

// rounded matches how excelize shows a number of more than 15 digits.
var rounded = regexp.MustCompile(`^-?\d(\.\d+)?E\+(1[5-9]|[2-9]\d)$`)

func (w *worksheet) next() (record, error) {
	cells, err := w.shown.seek(w, w.shown.row+1, excelize.Options{})
	if err != nil {
		return record{}, err
	}
	for i, cell := range cells {
		if strings.Contains(cell, "E+") && rounded.MatchString(cell) {
			stored, err := w.stored.seek(w, w.shown.row, excelize.Options{RawCellValue: true})
			if err != nil || i >= len(stored) {
				return record{}, errNotWorkbook
			}
			cell = allDigits(stored[i])
		}
		cells[i] = tidy(cell)
	}
	return record{w.shown.row, cells[:filled(cells)]}, nil
}

func (w *worksheet) close() {
	for _, c := range []cursor{w.shown, w.stored} {
		if c.rows != nil {
			_ = c.rows.Close()
		}
	}
}

func allDigits(number string) string {
	value, err := strconv.ParseFloat(number, 64)
	if err != nil || !strings.ContainsAny(number, "eE") {
		return number
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// cursor moves down a worksheet.
type cursor struct {
	rows  *excelize.Rows
	row   int
	cells []string
}

// seek returns the cells of a row at or below the current one, or io.EOF.
func (c *cursor) seek(w *worksheet, row int, options excelize.Options) (cells []string, err error) {
	if c.rows == nil {
		if c.rows, err = w.book.Rows(w.name); err != nil {
			return nil, errNotWorkbook
		}
	}
	for ; c.row < row; c.row++ {
		more := c.rows.Next()
		if !more && c.rows.Error() == nil {
			return nil, io.EOF
		}
		if c.cells, err = c.rows.Columns(options); err != nil || !more {
			return nil, errNotWorkbook
		}
	}
	return c.cells, nil
}
