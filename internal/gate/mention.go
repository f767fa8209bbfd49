package gate

import (
	"strconv"

	"sahayak/internal/customer"
	"sahayak/internal/guard/pii"
	"sahayak/internal/nlu/text"
	"sahayak/internal/order"
	"sahayak/internal/tool"
)

// Mentions returns whom a call's real arguments name: each phone and e-mail
// address in them, and the values of customerId and orderId at any depth.
func Mentions(arguments tool.Arguments) []customer.Mention {
	return appendMentions(nil, "", map[string]any(arguments))
}

func appendMentions(found []customer.Mention, name string, value any) []customer.Mention {
	switch v := value.(type) {
	case map[string]any:
		for name, field := range v {
			found = appendMentions(found, name, field)
		}
	case []any:
		for _, item := range v {
			found = appendMentions(found, name, item)
		}
	case float64:
		return appendMentions(found, name, strconv.FormatFloat(v, 'f', -1, 64))
	case string:
		switch name {
		case "customerId", "customer_id", "customerIds", "customer_ids":
			found = append(found, customer.Contact{ID: v}.Mentions()...)
		case "orderId", "order_id", "orderIds", "order_ids":
			return append(found, customer.OrderMention(order.Number(v).Key()))
		}
		m := text.Analyze(v)
		for _, span := range pii.Find(m) {
			switch written := m.Text[span.Start:span.End]; span.Kind {
			case pii.Phone:
				found = append(found, customer.Contact{Phone: written}.Mentions()...)
			case pii.Email:
				found = append(found, customer.Contact{Email: written}.Mentions()...)
			}
		}
	}
	return found
}
