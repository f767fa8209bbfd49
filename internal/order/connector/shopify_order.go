package connector

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"
	_ "time/tzdata" // a delivery date is told in the shop's own zone, on any host

	"sahayak/internal/order"
	"sahayak/internal/order/plain"
)

// shopifyOrder is a node of shopify.graphql.
type shopifyOrder struct {
	Name, Email, Phone, CancelledAt                  string
	DisplayFinancialStatus, DisplayFulfillmentStatus string
	BillingAddress, ShippingAddress                  struct{ Phone string }
	TotalPriceSet                                    shopifyMoney
	Refunds                                          []struct{ TotalRefundedSet shopifyMoney }
	Fulfillments                                     []shopifyParcel

	LineItems struct {
		Nodes    []lineItem
		PageInfo struct{ HasNextPage bool }
	}
}

type lineItem struct {
	Name     string
	Quantity json.Number
}

type shopifyMoney struct {
	ShopMoney struct{ Amount, CurrencyCode string }
}

type shopifyParcel struct {
	DisplayStatus       string
	EstimatedDeliveryAt time.Time
	TrackingInfo        []struct{ Company, Number, URL string }
}

func (p shopifyParcel) isVoid() bool {
	return slices.Contains([]string{"CANCELED", "FAILURE", "LABEL_VOIDED"}, p.DisplayStatus)
}

func (p shopifyParcel) isUnderWay() bool {
	return p.DisplayStatus != "DELIVERED" && p.DisplayStatus != "PICKED_UP"
}

func (s shopifyOrder) order(timeZone string) order.Order {
	total := s.TotalPriceSet.ShopMoney
	o := order.Order{
		ID:       s.Name,
		Status:   plain.ShopifyStatus(s.CancelledAt != "", s.DisplayFulfillmentStatus, s.DisplayFinancialStatus),
		Total:    plain.Sum(total.Amount),
		Currency: total.CurrencyCode,
		Owners:   plain.Owners("", []string{s.Phone, s.ShippingAddress.Phone, s.BillingAddress.Phone}, []string{s.Email}),
	}
	var refunds []string
	for _, refund := range s.Refunds {
		refunds = append(refunds, refund.TotalRefundedSet.ShopMoney.Amount)
	}
	o.RefundStatus, o.RefundAmount = plain.Refund(s.DisplayFinancialStatus, plain.Sum(refunds...), o.Total)
	for _, item := range s.LineItems.Nodes {
		o.Items = plain.AddItem(o.Items, item.Name, item.Quantity.String())
	}
	if s.LineItems.PageInfo.HasNextPage {
		o.Items += ", …"
	}
	if parcels := slices.DeleteFunc(s.Fulfillments, shopifyParcel.isVoid); len(parcels) > 0 && o.Status != plain.Cancelled {
		// An order is delivered only when its last parcel is.
		parcels[max(slices.IndexFunc(parcels, shopifyParcel.isUnderWay), 0)].describe(&o, timeZone)
	}
	return o
}

// describe adds the parcel's progress, which the order's own status lacks.
func (p shopifyParcel) describe(o *order.Order, timeZone string) {
	if o.Status != plain.PartiallyFulfilled {
		o.Status = cmp.Or(p.DisplayStatus, o.Status)
	}
	if len(p.TrackingInfo) > 0 {
		tracking := p.TrackingInfo[0]
		o.Carrier, o.TrackingNumber, o.TrackingURL = tracking.Company, tracking.Number, tracking.URL
	}
	if p.isUnderWay() && !p.EstimatedDeliveryAt.IsZero() {
		zone, _ := time.LoadLocation(timeZone)
		o.ETA = p.EstimatedDeliveryAt.In(cmp.Or(zone, time.UTC)).Format(time.DateOnly)
	}
}
