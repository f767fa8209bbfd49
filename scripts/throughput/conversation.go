package main

import (
	"bytes"
	"fmt"
	"sync/atomic"

	"sahayak/scripts/internal/load"
	"sahayak/scripts/internal/product"
)

var conversations atomic.Int64

// conversation looks an order up, proves that it is the customer's, and asks for
// a refund. Each is about another order, as far as there are orders.
func conversation(c *load.Conn, _ int) error {
	const stride = 7919 // a prime, to scatter the lookups
	n := int(conversations.Add(1)) * stride % *orders
	var sessionID string
	for _, turn := range []struct{ say, expect string }{
		{"mera order kahan hai", `"awaiting":"orderId"`},
		{product.OrderNumber(n), `"awaiting":"verification"`},
		{product.OrderPhone(n), `"status":"In Transit"`},
		{"what is your return policy?", `"responseSource":"faq"`},
		{"I want a refund", `"intent":"refund_request"`},
		{"yes", `"success":true`},
	} {
		reply, err := c.Send(request(turn.say, sessionID))
		if err != nil {
			return err
		}
		if !bytes.Contains(reply, []byte(turn.expect)) {
			return fmt.Errorf("the reply to %q lacks %s: %s", turn.say, turn.expect, reply)
		}
		_, rest, _ := bytes.Cut(reply, []byte(`"sessionId":"`))
		id, _, _ := bytes.Cut(rest, []byte(`"`))
		sessionID = string(id)
	}
	return nil
}
