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
func Mentions(arguments tool.Arguments) []customer.Mention { return findMentions(arguments, true) }

// findMentions can spare the search for contacts, if masking has found none.
func findMentions(arguments tool.Arguments, hasContacts bool) (found []customer.Mention) {
	eachText("", map[string]any(arguments), func(name, value string) {
		switch name {
		case "customerId", "customer_id", "customerIds", "customer_ids":
			found = append(found, customer.Contact{ID: value}.Mentions()...)
		case "orderId", "order_id", "orderIds", "order_ids":
			found = append(found, customer.OrderMention(order.Number(value).Key()))
			return
		}
		if hasContacts {
			found = appendContacts(found, text.Analyze(value))
		}
	})
	return found
}

// eachText visits the texts and numbers in a JSON value, with their fields' names.
func eachText(name string, value any, visit func(name, value string)) {
	switch v := value.(type) {
	case map[string]any:
		for name, field := range v {
			eachText(name, field, visit)
		}
	case []any:
		for _, item := range v {
			eachText(name, item, visit)
		}
	case float64:
		visit(name, strconv.FormatFloat(v, 'f', -1, 64))
	case string:
		visit(name, v)
	}
}

func appendContacts(found []customer.Mention, m text.Message) []customer.Mention {
	for _, span := range pii.Find(m) {
		switch written := m.Text[span.Start:span.End]; span.Kind {
		case pii.Phone:
			found = append(found, customer.Contact{Phone: written}.Mentions()...)
		case pii.Email:
			found = append(found, customer.Contact{Email: written}.Mentions()...)
		}
	}
	return found
}
