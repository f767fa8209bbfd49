package table

import (
	"math"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// header is the row that names a sheet's columns.
type header struct {
	layout layout
	keys   map[string]bool // the folded names, of unknown columns too
	width  int
	// padded is how many cells a row may have if those past width are empty.
	padded int
}

// newHeader reads rec as the header of a sheet that begins with the rows below.
func newHeader(rec record, below []record, columns []Column) (header, error) {
	found, err := layoutOf(rec.number, rec.cells, columns)
	h := header{layout: found, keys: map[string]bool{}, width: len(rec.cells), padded: math.MaxInt}
	for _, key := range foldAll(rec.cells) {
		if key != "" {
			h.keys[key] = true
		}
	}
	// An empty surplus cell can also be an empty last column, pushed out by a
	// stray delimiter. That is ruled out if the last column is a required one, or
	// if every row has the surplus.
	endsRequired := slices.ContainsFunc(columns, func(c Column) bool {
		return c.Required && slices.Contains(found[c.Name], h.width-1)
	})
	if !endsRequired {
		for _, row := range below {
			h.padded = min(h.padded, max(h.width, len(row.cells)))
		}
	}
	return h, err
}

// isRepeatedBy reports whether rec holds the header's names again, in any order,
// as where two exports were joined.
func (h header) isRepeatedBy(rec record) bool {
	var seen map[string]bool
	for _, cell := range rec.cells {
		if cell == "" {
			continue
		}
		key := fold(cell)
		if !h.keys[key] {
			return false
		}
		if seen == nil {
			seen = map[string]bool{}
		}
		seen[key] = true
	}
	return len(seen) == len(h.keys)
}

func (h header) checkWidth(rec record) error {
	if filled(rec.cells) <= h.width && len(rec.cells) <= h.padded {
		return nil
	}
	return rowError(rec.number, columnLetter(h.width),
		"the row has %d cells but the header has %d; put quotes around text that holds the delimiter, or name the column",
		len(rec.cells), h.width)
}

// columnLetter names a position as spreadsheets do.
func columnLetter(at int) string {
	letter, err := excelize.ColumnNumberToName(at + 1)
	if err != nil {
		return strconv.Itoa(at + 1)
	}
	return letter
}
