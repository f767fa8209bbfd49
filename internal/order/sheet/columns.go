package sheet

import (
	"slices"

	"sahayak/internal/table"
)

// Our own columns, which are also the API's field names.
const (
	colOrderID        = "orderId"
	colStatus         = "status"
	colPhone          = "phone"
	colEmail          = "email"
	colCustomerID     = "customerId"
	colETA            = "eta"
	colCarrier        = "carrier"
	colTrackingNumber = "trackingNumber"
	colTrackingURL    = "trackingUrl"
	colItems          = "items"
	colTotal          = "total"
	colCurrency       = "currency"
	colRefundStatus   = "refundStatus"
	colRefundAmount   = "refundAmount"
)

// The stores' columns that are more than another name for one of ours.
const (
	colOrderNumber = "Order Number"
	colStoreID     = "Order ID"
	colName        = "Name"
	colOrderStatus = "Order Status"
	colFulfillment = "Fulfillment Status"
	colFinancial   = "Financial Status"
	colCancelledAt = "Cancelled at"
	colRefunded    = "Refunded Amount"
	colItemName    = "Lineitem name"
	colQuantity    = "Lineitem quantity"
)

var numberAliases = []string{"Order No", "Order #", "Order Name", "order_number_formatted"}

// An order has all the phones and addresses of these columns, not just the first.
var (
	phoneColumns = []table.Column{
		{Name: colPhone, Aliases: []string{"Phone Number", "Phone No", "Customer Phone"}},
		{Name: "Mobile", Aliases: []string{"Mobile Number", "Mobile No", "Customer Mobile", "Contact Number"}},
		{Name: "Billing Phone", Aliases: []string{"Phone (Billing)", "Billing Phone Number"}},
		{Name: "Shipping Phone", Aliases: []string{"Phone (Shipping)", "Shipping Phone Number"}},
	}
	emailColumns = []table.Column{
		{Name: colEmail, Aliases: []string{"Email Address", "Email ID"}},
		{Name: "Customer Email", Aliases: []string{"Customer User Email", "Customer Account Email Address"}},
		{Name: "Billing Email", Aliases: []string{"Email (Billing)", "Billing Email Address"}},
	}
)

var columns = slices.Concat([]table.Column{
	// These two only demand that the file has one of the columns below them.
	{Name: colOrderID, Required: true, Aliases: slices.Concat([]string{colOrderNumber}, numberAliases, []string{colName})},
	{Name: colStatus, Required: true, Aliases: []string{colOrderStatus, colFulfillment, "Fulfilment Status", colFinancial}},

	{Name: colOrderNumber, Aliases: numberAliases},
	{Name: colStoreID},
	{Name: colName},
	{Name: colOrderStatus, Aliases: []string{colStatus}},
	{Name: colFulfillment, Aliases: []string{"Fulfilment Status"}},
	{Name: colFinancial},
	{Name: colCancelledAt},

	{Name: colCustomerID, Aliases: []string{"Customer User ID"}},
	{Name: colETA, Aliases: []string{"Expected Delivery", "Expected Delivery Date", "Estimated Delivery", "Estimated Delivery Date", "Delivery Date"}},
	{Name: colCarrier, Aliases: []string{"Courier", "Courier Name", "Tracking Company", "Tracking Provider"}},
	{Name: colTrackingNumber, Aliases: []string{"Tracking No", "Tracking ID", "AWB", "AWB Number", "AWB Code"}},
	{Name: colTrackingURL, Aliases: []string{"Tracking Link"}},
	{Name: colItems},
	{Name: colItemName, Aliases: []string{"Item Name", "Product Name"}},
	{Name: colQuantity, Aliases: []string{"Quantity", "Quantity (- Refund)", "Item Quantity", "Qty"}},
	{Name: colTotal, Aliases: []string{"Order Total", "Order Total Amount"}},
	{Name: colCurrency, Aliases: []string{"Order Currency"}},
	{Name: colRefundStatus},
	{Name: colRefundAmount},
	{Name: colRefunded, Aliases: []string{"Order Refund Amount", "refunded_total"}},
}, phoneColumns, emailColumns)
