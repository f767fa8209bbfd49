package sheet

import (
	"errors"
	"io"
	"iter"

	"sahayak/internal/order"
	"sahayak/internal/table"
)

// Write streams orders as a table with our own columns, and without their owners.
func Write(w io.Writer, f table.Format, orders iter.Seq2[order.Order, error]) error {
	cells := func(o order.Order, part func(field) string) (row []string) {
		for _, f := range fieldsOf(o) {
			row = append(row, part(f))
		}
		return row
	}
	var readErr error
	err := table.Write(w, f, cells(order.Order{}, func(f field) string { return f.name }), func(yield func([]string) bool) {
		for o, err := range orders {
			if readErr = err; err != nil || !yield(cells(o, func(f field) string { return f.value })) {
				return
			}
		}
	})
	return errors.Join(readErr, err)
}
