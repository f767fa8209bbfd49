package sheet

import (
	"cmp"
	"slices"
	"strings"

	"sahayak/internal/customer"
	"sahayak/internal/order"
	"sahayak/internal/order/plain"
	"sahayak/internal/table"
)

// numberOf returns the number that the customer sees. One column serves the
// whole file: a blank number is not made up from an internal id or a name.
func numberOf(row table.Row) string {
	for _, column := range []string{colOrderNumber, colStoreID} {
		if row.Has(column) {
			return identifier(row, column)
		}
	}
	// Outside Shopify's export, Name is the customer's.
	if name := identifier(row, colName); strings.ContainsAny(name, "0123456789") {
		return name
	}
	return ""
}

// identifier drops the ".0" of a number that has been through a float.
func identifier(row table.Row, column string) string {
	cell := row.Get(column)
	if whole, _ := strings.CutSuffix(cell, ".0"); strings.Trim(whole, "0123456789") == "" {
		return whole
	}
	return cell
}

// orderOf returns what one row says of its order, but for the items.
func orderOf(row table.Row) order.Order {
	o := order.Order{
		ID:             numberOf(row),
		Status:         statusOf(row),
		ETA:            row.Get(colETA),
		Carrier:        row.Get(colCarrier),
		TrackingNumber: identifier(row, colTrackingNumber),
		TrackingURL:    row.Get(colTrackingURL),
		Total:          row.Get(colTotal),
		Currency:       row.Get(colCurrency),
		Owners:         ownersOf(row),
		KeepsOwners:    !hasContactColumn(row),
	}
	status, amount := plain.Refund(cmp.Or(row.Get(colFinancial), o.Status), row.Get(colRefunded), o.Total)
	o.RefundStatus, o.RefundAmount = cmp.Or(row.Get(colRefundStatus), status), cmp.Or(row.Get(colRefundAmount), amount)
	return Tidy(o)
}

func statusOf(row table.Row) string {
	cancelled := row.Get(colCancelledAt) != ""
	if own := row.Get(colOrderStatus); own != "" && !cancelled {
		return own
	}
	fulfillment, financial := row.Get(colFulfillment), row.Get(colFinancial)
	if financial != "" && row.Has(colFulfillment) {
		fulfillment = cmp.Or(fulfillment, plain.Unfulfilled)
	}
	return plain.ShopifyStatus(cancelled, fulfillment, financial)
}

func hasContactColumn(row table.Row) bool {
	has := func(column table.Column) bool { return row.Has(column.Name) }
	return row.Has(colCustomerID) || slices.ContainsFunc(phoneColumns, has) || slices.ContainsFunc(emailColumns, has)
}

func ownersOf(row table.Row) []customer.Contact {
	phones := cells(row, phoneColumns)
	if i := slices.IndexFunc(phones, isRounded); i >= 0 {
		return []customer.Contact{{Phone: phones[i]}} // for Check to refuse
	}
	return plain.Owners(identifier(row, colCustomerID), phones, cells(row, emailColumns))
}

func cells(row table.Row, columns []table.Column) []string {
	var filled []string
	for _, column := range columns {
		if cell := identifier(row, column.Name); cell != "" {
			filled = append(filled, cell)
		}
	}
	return filled
}
