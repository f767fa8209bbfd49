// Package order finds a store's orders and decides who may hear about them.
package order

import (
	"context"
	"slices"

	"sahayak/internal/customer"
)

// Order is what the bot may tell the order's owner. Blank fields are unknown.
type Order struct {
	ID             string `json:"orderId" doc:"The number that the customer sees, such as #1042."`
	Status         string `json:"status" doc:"In the store's own words, such as In Transit."`
	ETA            string `json:"eta,omitempty" doc:"Expected delivery: a date (YYYY-MM-DD) or free text."`
	Carrier        string `json:"carrier,omitempty"`
	TrackingNumber string `json:"trackingNumber,omitempty"`
	TrackingURL    string `json:"trackingUrl,omitempty"`
	Items          string `json:"items,omitempty"`
	Total          string `json:"total,omitempty"`
	Currency       string `json:"currency,omitempty"`
	RefundStatus   string `json:"refundStatus,omitempty"`
	RefundAmount   string `json:"refundAmount,omitempty"`

	// Owners are the contacts on the order. They never leave the server.
	Owners []customer.Contact `json:"-"`
	// KeepsOwners marks an order from a sheet that has no column for a contact. It
	// takes over the owners of the order that it replaces.
	KeepsOwners bool `json:"-"`
	// Sample marks the demo's fictional orders, which anyone may look up.
	Sample bool `json:"-"`
}

// BelongsTo reports whether who is one of the order's contacts.
func (o Order) BelongsTo(who customer.Contact) bool {
	return slices.ContainsFunc(o.Owners, who.Matches)
}

// Source is where a store keeps its orders.
type Source interface {
	// Find returns the orders that might have the number; the caller compares
	// them exactly. No orders and no error means that there is none. An error
	// means that the source could not say. Attempts counts the tries it took.
	Find(ctx context.Context, number Number) (candidates []Order, attempts int, err error)
}
