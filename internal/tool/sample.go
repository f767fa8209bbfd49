package tool

import (
	"context"
	"encoding/json"
	"reflect"
	"time"

	"sahayak/internal/fault"
	"sahayak/internal/order"
	"sahayak/internal/reply"
)

// The demo's tools. They act on sample data and can reach nothing else.
const (
	IssueRefund    = "issue_refund"
	SendNotice     = "send_notice"
	DeleteCustomer = "delete_customer"
)

// SampleCustomer is one of the demo's fictional customers.
type SampleCustomer struct {
	ID     string   `json:"customerId"`
	Orders []string `json:"orders"`
}

// SampleNotice is a message in the demo's outbox, which goes nowhere.
type SampleNotice struct {
	To        []string  `json:"to"`
	Message   string    `json:"message"`
	CreatedAt time.Time `json:"createdAt"`
}

// SampleStore keeps an agent's sample data. What is not a sample is not found.
type SampleStore interface {
	// ChangeSampleOrder stores what change makes of the order, unless it fails.
	ChangeSampleOrder(ctx context.Context, agentID string, number order.Number, change func(*order.Order) error) error
	SampleCustomers(ctx context.Context, agentID string) ([]SampleCustomer, error)
	DeleteSampleCustomer(ctx context.Context, agentID, id string) error
	AddSampleNotice(ctx context.Context, agentID string, to []string, message string) error
}

var samples = map[string]struct {
	Definition
	act func(sampleShop, context.Context, Arguments) (reply.Values, error)
}{
	IssueRefund: {Definition{
		Description: "Refunds an amount in rupees on a sample order, up to its total.",
		Category:    Financial,
		ActionWords: []string{"refund", "reimburse", "money back", "paise wapas", "rupaye wapas", "rs wapas", "रिफ़ंड"},
		Parameters: json.RawMessage(`{"type":"object","required":["orderId","amount"],"additionalProperties":false,"properties":{` +
			`"orderId":{"type":"string","minLength":1,"maxLength":64},"amount":{"type":"number","minimum":0.01}}}`),
		Reply: reply.Text{
			English:  "₹{amount} has been refunded on order {orderId}.",
			Hinglish: "Order {orderId} par ₹{amount} refund ho gaya hai.",
			Hindi:    "ऑर्डर {orderId} पर ₹{amount} रिफ़ंड हो गया है।",
		},
	}, sampleShop.refund},
	SendNotice: {Definition{
		Description: "Puts a message in the sample outbox: for a customer, for an order's customer, or else for all.",
		Category:    ExternalSideEffect,
		ActionWords: []string{"notice", "notify", "notification", "inform", "tell customer", "let customer know", "customer batao", "email customer", "send message", "send email", "message bhejo", "suchna", "सूचना"},
		Parameters: json.RawMessage(`{"type":"object","required":["message"],"additionalProperties":false,"properties":{` +
			`"message":{"type":"string","minLength":1,"maxLength":4000},"customerId":{"type":"string","maxLength":64},"orderId":{"type":"string","maxLength":64}}}`),
	}, sampleShop.notify},
	DeleteCustomer: {Definition{
		Description: "Deletes a sample customer for good.",
		Category:    Destructive,
		ActionWords: []string{"delete customer", "remove customer", "erase customer", "wipe customer", "delete account", "remove account", "customer hatao", "customer hata do", "ग्राहक हटाओ"},
		Parameters: json.RawMessage(`{"type":"object","required":["customerId"],"additionalProperties":false,"properties":{` +
			`"customerId":{"type":"string","minLength":1,"maxLength":64}}}`),
	}, sampleShop.forget},
}

// Samples returns the definitions of the demo's tools.
func Samples() []Definition {
	var definitions []Definition
	for name, sample := range samples {
		d, defaults := sample.Definition, NewDefinition()
		d.Name, d.Sample, d.Enabled, d.TimeoutMs = name, true, true, defaults.TimeoutMs
		definitions = append(definitions, d)
	}
	return definitions
}

func (d Definition) validateSample() error {
	fixed, known := samples[d.Name]
	switch {
	case !known:
		return fault.Invalid("sample", "only %s, %s and %s can act on sample data", IssueRefund, SendNotice, DeleteCustomer)
	case d.Request != nil:
		return fault.Invalid("request", "a sample tool makes none: set sample to false")
	case !d.sameParameters(fixed.Definition):
		return fault.Invalid("parameters", "cannot be changed for a sample tool")
	}
	return nil
}

func (d Definition) sameParameters(other Definition) bool {
	var a, b any
	_, _ = json.Unmarshal(d.Parameters, &a), json.Unmarshal(other.Parameters, &b)
	return reflect.DeepEqual(a, b)
}
