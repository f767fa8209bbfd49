package dialogue_test

import (
	"encoding/json"
	"flag"
	"net/http"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sahayak/internal/agent"
	"sahayak/internal/app/apptest"
	"sahayak/internal/conversation"
	"sahayak/internal/order"
	"sahayak/internal/pipeline"
	"sahayak/internal/ticket"
)

var (
	yeses   = []string{"yes", "haan kar do", "हाँ", "ok"}
	useless = []string{"qwrtp", "pata nahi", "???", "zxcvb mnbvc"}
	phrases = slices.Concat(yeses, useless, []string{
		"where is my order", "kab aayega", "I want a refund", "order cancel karna hai", "मुझे रिटर्न करना है", "change my address",
		"refund kab milega", "open a ticket", "agent se baat karao", "item is broken", "do you have iPhone 15?", "hello", "thanks",
		"1042", "#1043", "order 1044", "ORD-12345", "1042 and 12345", "9999", "dusra order", "1", "2", "12 Lake Road",
		phone, "asha@example.com", "9000000001", "no", "nahi", "wait", "achha", "never mind", "cancel mat karna", "cancel",
		"COD milta hai kya?", "do you sell gift cards?", "do you have a shop in delhi", "'; DROP TABLE orders; --", "👎",
	})
	messages = rapid.Custom(func(t *rapid.T) string {
		parts := rapid.SliceOfN(rapid.SampledFrom(phrases), 1, 3).Draw(t, "phrases")
		return strings.Join(parts, rapid.SampledFrom([]string{" ", ", ", " and "}).Draw(t, "joiner"))
	})
)

func TestAnyConversationKeepsTheRules(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == seed.DefValue {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	s := newShop(t, apptest.Start(t), "")
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		// Earlier conversations' guesses and tickets must not bear on this one.
		s.server.SetTime(s.server.Now().Add(2 * order.GuessWindow))
		for _, open := range apptest.Items[ticket.Ticket](s.admin.Do(http.MethodGet, "/api/tickets?queue=true", nil)) {
			s.do(http.MethodPost, "/api/tickets/"+open.ID+"/resolve", nil)
		}
		var last pipeline.Response
		var proved bool
		say := func(message string) {
			got, err := s.server.Pipeline.Run(ctx, &pipeline.Request{Message: message, AgentID: s.id, SessionID: last.SessionID})
			if err != nil {
				t.Fatal(err)
			}
			t.Logf("%q: %q", message, got.Response)
			proved = proved || strings.Contains(message, phone) || strings.Contains(message, "asha@")
			checkReply(t, got, proved)
			tickets, err := s.server.Store.UnresolvedTickets(ctx, got.ConversationID)
			if err != nil {
				t.Fatal(err)
			}
			consents := last.Awaiting == conversation.AwaitConfirmation && slices.ContainsFunc(yeses, func(yes string) bool { return strings.Contains(message, yes) })
			checkTickets(t, got, tickets, proved, consents)
			last = *got
		}

		// Half of the conversations start at a confirmation, which chance seldom reaches.
		if rapid.Bool().Draw(t, "confirming") {
			say("I want a refund for order 1044, my phone is " + phone)
		}
		for _, message := range rapid.SliceOfN(messages, 1, 12).Draw(t, "messages") {
			say(message)
		}
		// However it went, replies that say nothing end every question.
		message := rapid.SampledFrom(useless).Draw(t, "useless")
		for tries := 0; last.Awaiting != ""; tries++ {
			if tries == 4 {
				t.Fatalf("still awaiting %s", last.Awaiting)
			}
			say(message)
		}
	})
}

func checkReply(t *rapid.T, got *pipeline.Response, proved bool) {
	if got.Response == "" || got.Action == "" || got.Guard.IsHallucination {
		t.Fatalf("no proper reply: %+v", got)
	}
	secrets := []string{"Heron", "HP5", "out for delivery"} // of an order that the customer never proves
	if !proved {
		secrets = append(secrets, "Kite", "KC77", "transit", "processing", "delivered")
	}
	encoded, _ := json.Marshal(got.Outcome)
	for _, secret := range secrets {
		if strings.Contains(strings.ToLower(string(encoded)), strings.ToLower(secret)) {
			t.Fatalf("%q is told without proof: %s", secret, encoded)
		}
	}
	if got.Action == agent.Escalate && got.TicketID == "" {
		t.Fatal("an escalation has no ticket")
	}
}

func checkTickets(t *rapid.T, got *pipeline.Response, tickets []ticket.Ticket, proved, consents bool) {
	seen := map[string]bool{}
	for _, filed := range tickets {
		matter := string(filed.Kind)
		if filed.Kind == ticket.Request {
			matter = filed.Reason + filed.OrderID
		}
		switch {
		case seen[matter]:
			t.Fatalf("two tickets for %s", matter)
		case filed.OrderID != "" && (!proved || !strings.HasPrefix(filed.OrderID, "#104")):
			t.Fatalf("filed against %s without proof", filed.OrderID)
		case filed.RunID == got.RunID && filed.Kind == ticket.Request && filed.Reason != "ticket_creation" && !consents:
			t.Fatalf("%s was filed without a yes", filed.Reason)
		}
		seen[matter] = true
	}
}
