package connector

import (
	"cmp"
	"encoding/json"
	"html"
	"slices"

	"sahayak/internal/order"
	"sahayak/internal/order/plain"
)

type wooOrder struct {
	Number, Total     scalar
	Status, Currency  string
	CustomerID        scalar `json:"customer_id"`
	Billing, Shipping struct{ Email, Phone scalar }
	LineItems         []lineItem `json:"line_items"`
	Refunds           []struct{ Total scalar }
	MetaData          []struct {
		Key   string
		Value json.RawMessage
	} `json:"meta_data"`
}

// wooShipment is an entry of _wc_shipment_tracking_items, which the Shipment
// Tracking plugins write.
type wooShipment struct {
	Provider       scalar `json:"tracking_provider"`
	CustomProvider scalar `json:"custom_tracking_provider"`
	Number         scalar `json:"tracking_number"`
	Link           scalar `json:"custom_tracking_link"`
}

// scalar is a string or a number, as plugins write either. Any other value, such
// as null or false, is blank.
type scalar string

func (s *scalar) UnmarshalJSON(raw []byte) error {
	if raw[0] == '-' || raw[0] >= '0' && raw[0] <= '9' {
		*s = scalar(raw)
	} else if raw[0] == '"' {
		return json.Unmarshal(raw, (*string)(s))
	}
	return nil
}

func (w wooOrder) wasPlaced() bool {
	return !slices.Contains([]string{"trash", "auto-draft", "checkout-draft"}, w.Status)
}

// order keeps the store's word for the status: "completed" does not say that a
// parcel has arrived.
func (w wooOrder) order(trackingKey string) order.Order {
	o := order.Order{
		ID: string(w.Number), Status: w.Status, Total: string(w.Total), Currency: w.Currency,
		Owners: plain.Owners(string(w.CustomerID),
			[]string{string(w.Billing.Phone), string(w.Shipping.Phone)}, []string{string(w.Billing.Email)}),
	}
	if w.Status == "pending" {
		o.Status = "Pending Payment" // as WooCommerce shows it
	}
	var refunds []string
	for _, refund := range w.Refunds {
		refunds = append(refunds, string(refund.Total))
	}
	o.RefundStatus, o.RefundAmount = plain.Refund(w.Status, plain.Sum(refunds...), o.Total)
	for _, item := range w.LineItems {
		o.Items = plain.AddItem(o.Items, html.UnescapeString(item.Name), item.Quantity.String())
	}
	for _, meta := range w.MetaData {
		if trackingKey != "" && meta.Key == trackingKey {
			shipment := shipmentIn(meta.Value)
			o.Carrier = string(cmp.Or(shipment.CustomProvider, shipment.Provider))
			o.TrackingNumber, o.TrackingURL = string(shipment.Number), string(shipment.Link)
		}
	}
	return o
}

// shipmentIn reads a number, a link, or the last of a list of shipments.
func shipmentIn(value json.RawMessage) wooShipment {
	var list []wooShipment
	if json.Unmarshal(value, &list) == nil && len(list) > 0 {
		return list[len(list)-1]
	}
	var text scalar
	_ = json.Unmarshal(value, &text) // any other value is blank
	if plain.IsLink(string(text)) {
		return wooShipment{Link: text}
	}
	return wooShipment{Number: text}
}
