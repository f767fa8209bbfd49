package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"net/http"
	"slices"
	"sync/atomic"

	"sahayak/internal/nlu/corpus"
	"sahayak/scripts/internal/load"
	"sahayak/scripts/internal/product"
)

type workload struct {
	name, address string
	step          load.Step
}

// newWorkloads returns the bare handler's first, and how many runs it took to
// choose the messages.
func newWorkloads(sahayak *product.Sahayak, bareAddress string) (workloads []workload, sent int, err error) {
	answered, sent, err := simplyAnswered(sahayak)
	mix := evenMix()
	log.Printf("%d different answered messages, %d in the mix", len(answered), len(mix))
	return []workload{
		{"bare Gin handler", bareAddress, load.Cycle(answered)},
		{"FAQs and greetings", sahayak.Address, load.Cycle(answered)},
		{"even mix of all intents", sahayak.Address, load.Cycle(mix)},
		{"six-turn conversations", sahayak.Address, conversation},
	}, sent, err
}

type message struct {
	Message   string `json:"message"`
	AgentID   string `json:"agentId"`
	SessionID string `json:"sessionId,omitempty"`
}

func body(text, sessionID string) []byte {
	encoded, _ := json.Marshal(message{text, "demo", sessionID}) // strings always encode
	return encoded
}

func request(text, sessionID string) []byte {
	return load.Post("/api/run", body(text, sessionID), product.Authorization)
}

// simplyAnswered asks the server which questions and greetings it answers
// without asking anything back.
func simplyAnswered(sahayak *product.Sahayak) (requests [][]byte, sent int, err error) {
	intents := corpus.Intents()
	for _, phrase := range slices.Concat(intents["faq_query"], intents["shipping_query"], intents["greeting"][:100]) {
		var reply struct{ ActionDecision, Awaiting string }
		if err := sahayak.Call(http.MethodPost, "/api/run", "application/json", bytes.NewReader(body(phrase.Text, "")), &reply); err != nil {
			return nil, sent, err
		}
		if sent++; reply.ActionDecision == "answer" && reply.Awaiting == "" {
			requests = append(requests, request(phrase.Text, ""))
		}
	}
	return requests, sent, nil
}

// evenMix has as many messages of each intent, out of scope included.
func evenMix() (requests [][]byte) {
	const each = 50
	intents := maps.Clone(corpus.Intents())
	intents["out_of_scope"] = corpus.OutOfScope()
	for i := range each {
		for _, name := range slices.Sorted(maps.Keys(intents)) {
			requests = append(requests, request(intents[name][i*len(intents[name])/each].Text, ""))
		}
	}
	return requests
}

var conversations atomic.Int64

// conversation looks an order up, proves that it is the customer's, and asks for
// a refund. Each is about another order, as far as there are orders.
func conversation(c *load.Conn, _ int) error {
	const stride = 7919 // a prime, to scatter the lookups
	n := int(conversations.Add(1)) * stride % *orders
	var sessionID string
	for _, turn := range []struct{ say, expect string }{
		{"mera order kahan hai", `"awaiting":"orderId"`},
		{orderNumber(n), `"awaiting":"verification"`},
		{orderPhone(n), `"status":"In Transit"`},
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
