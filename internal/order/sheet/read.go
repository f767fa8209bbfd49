// Package sheet reads orders from a table: one with our own columns, Shopify's
// order export, or that of a WooCommerce export plugin.
package sheet

import (
	"cmp"
	"io"
	"iter"
	"slices"

	"sahayak/internal/customer"
	"sahayak/internal/order"
	"sahayak/internal/order/plain"
	"sahayak/internal/table"
)

// Read streams a file's orders. Neighbouring rows with one number are one order.
//
// Bad rows are collected and end the sequence as one *fault.Error, so the caller
// must be ready to discard the orders that came before it.
func Read(r io.Reader, f table.Format) iter.Seq2[order.Order, error] {
	return func(yield func(order.Order, error) bool) {
		var (
			found   table.Problems
			current *draft
		)
		finish := func() bool {
			return current == nil || !current.check(&found) || yield(current.Order, nil)
		}
		for row, err := range table.Read(r, f, columns) {
			if err != nil {
				yield(order.Order{}, err)
				return
			}
			part := orderOf(row)
			switch {
			case current != nil && current.continuesIn(part, row):
				current.merge(part, row, &found)
			case finish():
				current = &draft{Order: part, row: row.Number}
			default:
				return
			}
			current.addItems(row)
		}
		if finish() && found.Err() != nil {
			yield(order.Order{}, found.Err())
		}
	}
}

// draft is an order whose later rows may still add to it.
type draft struct {
	order.Order
	row int // its first
	// listed is the last cell of the items column, which later rows may repeat.
	listed string
}

// continuesIn reports whether a row repeats the order's number, or has none and
// is only one more item.
func (d *draft) continuesIn(part order.Order, row table.Row) bool {
	if part.ID != "" {
		return order.Number(part.ID).Key() == order.Number(d.ID).Key()
	}
	return part.Status == "" && len(part.Owners) == 0 && row.Get(colItemName) != ""
}

// merge fills the draft's blanks. A row with another status or contact may be
// another customer's order, so it is refused.
func (d *draft) merge(part order.Order, row table.Row, found *table.Problems) {
	const repeated = "row %d has order %.64q with another %s; keep one of the two"
	stranger := func(owner customer.Contact) bool { return !d.BelongsTo(owner) }
	switch {
	case d.Status != "" && part.Status != "" && part.Status != d.Status:
		found.Add(row.Number, colStatus, repeated, d.row, d.ID, "status")
	case len(d.Owners) == 0:
		d.Owners = part.Owners
	case slices.ContainsFunc(part.Owners, stranger):
		found.Add(row.Number, colOrderID, repeated, d.row, d.ID, "contact")
	default:
		d.Owners = plain.MergeOwners(d.Owners, part.Owners)
	}
	d.KeepsOwners = d.KeepsOwners && part.KeepsOwners
	d.Status, d.ETA = cmp.Or(d.Status, part.Status), cmp.Or(d.ETA, part.ETA)
	d.Total, d.Currency = cmp.Or(d.Total, part.Total), cmp.Or(d.Currency, part.Currency)
	d.RefundStatus, d.RefundAmount = cmp.Or(d.RefundStatus, part.RefundStatus), cmp.Or(d.RefundAmount, part.RefundAmount)
	// The three describe one parcel, and are not mixed with another's.
	if d.TrackingNumber == "" && d.TrackingURL == "" {
		d.Carrier, d.TrackingNumber, d.TrackingURL = cmp.Or(part.Carrier, d.Carrier), part.TrackingNumber, part.TrackingURL
	}
}

func (d *draft) addItems(row table.Row) {
	if listed := row.Get(colItems); listed == "" {
		d.Items = plain.AddItem(d.Items, row.Get(colItemName), identifier(row, colQuantity))
	} else if listed != d.listed {
		d.Items, d.listed = plain.AddItem(d.Items, listed, ""), listed
	}
}

// check reports whether the order is sound, and notes why not.
func (d *draft) check(found *table.Problems) bool {
	sound := true
	for problem := range problems(d.Order) {
		if problem.Field == colStatus && d.Status == "" {
			problem.Message += "; if the order has several rows, keep them together"
		}
		found.Add(d.row, problem.Field, "%s", problem.Message)
		sound = false
	}
	return sound
}
