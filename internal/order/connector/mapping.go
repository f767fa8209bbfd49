package connector

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"sahayak/internal/fault"
	"sahayak/internal/httpcall"
	"sahayak/internal/order"
	"sahayak/internal/order/plain"
)

const maxPathBytes = 255

// Mapping says where a JSON reply has each field of an order, as a dotted path
// such as shipments.0.awb. In a path, * stands for every position of a list.
type Mapping struct {
	Root    string `json:"root,omitempty" doc:"The order, or a list of orders; the other paths start there. Null or an empty list means no order."`
	OrderID string `json:"orderId,omitempty" doc:"Required if the reply is a list."`
	Status  string `json:"status"`

	Phone      string `json:"phone,omitempty" doc:"One path, or several with commas between."`
	Email      string `json:"email,omitempty" doc:"One path, or several with commas between."`
	CustomerID string `json:"customerId,omitempty"`

	ETA            string `json:"eta,omitempty"`
	Carrier        string `json:"carrier,omitempty"`
	TrackingNumber string `json:"trackingNumber,omitempty"`
	TrackingURL    string `json:"trackingUrl,omitempty"`
	Items          string `json:"items,omitempty" doc:"Such as lines.*.name."`
	Total          string `json:"total,omitempty"`
	Currency       string `json:"currency,omitempty"`
	RefundStatus   string `json:"refundStatus,omitempty"`
	RefundAmount   string `json:"refundAmount,omitempty"`
}

func (m Mapping) validate(field string) error {
	switch {
	case m.Status == "":
		return fault.Invalid(field+".status", "is required")
	case m.Phone == "" && m.Email == "" && m.CustomerID == "":
		return fault.Invalid(field, "needs phone, email or customerId, or nobody could prove that an order is theirs")
	}
	for _, path := range []string{
		m.Root, m.OrderID, m.Status, m.Phone, m.Email, m.CustomerID, m.ETA, m.Carrier,
		m.TrackingNumber, m.TrackingURL, m.Items, m.Total, m.Currency, m.RefundStatus, m.RefundAmount,
	} {
		if len(path) > maxPathBytes || strings.ContainsAny(path, "[]{}") || strings.HasPrefix(path, "$.") {
			return fault.Invalid(field, "%.40q must be a dotted path such as shipments.0.awb, of at most %d characters", path, maxPathBytes)
		}
	}
	return nil
}

// orders reads the reply to a request for the number asked.
func (m Mapping) orders(document json.RawMessage, asked string) ([]order.Order, error) {
	root, err := m.root(document)
	if err != nil {
		return nil, err
	}
	var list []json.RawMessage
	if json.Unmarshal(root, &list) != nil {
		list = []json.RawMessage{root}
	} else if len(list) > 0 && m.OrderID == "" {
		return nil, failure(ErrAddress, "its reply is a list, so mapping.orderId is needed to tell the orders apart")
	}
	var orders []order.Order
	for _, raw := range list {
		flat, err := httpcall.Flatten(raw)
		if err != nil {
			return nil, failure(ErrAddress, "%v", err)
		}
		o := m.order(flat)
		switch {
		case o.Status == "":
			return nil, failure(ErrAddress, "its reply has no status at %q; check mapping.root and mapping.status", m.Status)
		case o.ID == "" && m.OrderID != "":
			return nil, failure(ErrAddress, "its reply has no order number at %q; check mapping.orderId", m.OrderID)
		}
		o.ID = cmp.Or(o.ID, asked)
		orders = append(orders, o)
	}
	return orders, nil
}

// root follows m.Root, and stops early at a null.
func (m Mapping) root(document json.RawMessage) (json.RawMessage, error) {
	for name := range strings.FieldsFuncSeq(m.Root, func(r rune) bool { return r == '.' }) {
		if string(document) == "null" {
			break
		}
		var object map[string]json.RawMessage
		if json.Unmarshal(document, &object) != nil || object[name] == nil {
			return nil, failure(ErrAddress, "its reply has nothing at %q; check mapping.root", m.Root)
		}
		document = object[name]
	}
	return document, nil
}

func (m Mapping) order(v values) order.Order {
	o := order.Order{
		ID: v.first(m.OrderID), Status: v.first(m.Status),
		Carrier: v.first(m.Carrier), TrackingNumber: v.first(m.TrackingNumber), TrackingURL: v.first(m.TrackingURL),
		Items: strings.Join(v.all(m.Items), ", "), Total: v.first(m.Total), Currency: v.first(m.Currency),
		RefundStatus: v.first(m.RefundStatus), RefundAmount: v.first(m.RefundAmount),
		Owners: plain.Owners(v.first(m.CustomerID), v.all(m.Phone), v.all(m.Email)),
	}
	o.ETA, _ = plain.Date(v.first(m.ETA)) // an unclear date is told as the store wrote it
	return o
}

// values is a flattened order.
type values map[string]string

// maxListed bounds the positions that a * stands for.
const maxListed = 100

// all returns the filled values at a comma-separated list of paths.
func (v values) all(paths string) []string {
	var found []string
	for path := range strings.FieldsFuncSeq(paths, func(r rune) bool { return r == ',' }) {
		before, after, many := strings.Cut(strings.TrimSpace(path), "*")
		if !many {
			found = append(found, strings.TrimSpace(v[before]))
			continue
		}
		for i := range maxListed {
			found = append(found, strings.TrimSpace(v[before+strconv.Itoa(i)+after]))
		}
	}
	return slices.DeleteFunc(found, func(value string) bool { return value == "" })
}

func (v values) first(paths string) string { return cmp.Or(v.all(paths)...) }
