package dialogue_test

import (
	"net/http"
	"strings"
	"testing"

	"sahayak/internal/agent"
	"sahayak/internal/app/apptest"
	"sahayak/internal/guard/grounding"
	"sahayak/internal/reply"
)

func TestShippedWordingPassesTheGuard(t *testing.T) {
	values := reply.Values{}
	for _, line := range reply.Shipped() {
		for _, name := range reply.Placeholders(line.English) {
			values[name] = "X-1042"
		}
	}
	for line, text := range reply.Shipped() {
		for _, wording := range text.Wordings() {
			if filled, _ := reply.Fill(wording, values); grounding.Check(filled, []string{filled}).IsHallucination {
				t.Errorf("%s is withheld: %s", line, filled)
			}
		}
	}

	store, err := agent.New("shop", agent.StoreTemplate, agent.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	for _, in := range store.Intents {
		wordings := in.Reply.Wordings()
		for _, input := range in.Inputs {
			wordings = append(wordings, input.Prompt.Wordings()...)
		}
		for _, wording := range wordings {
			if verdict := grounding.Check(wording, nil); verdict.IsHallucination {
				t.Errorf("%s claims %q", in.Name, verdict.Unsupported)
			}
		}
	}
}

func TestStrictMode(t *testing.T) {
	server := apptest.Start(t)

	t.Run("a request that was filed is still announced", func(t *testing.T) {
		s := newShop(t, server, `, "safetyMode": "strict"`)
		s.do(http.MethodPatch, "/api/intents/refund_request", `{"reply": {"english": "Refunds are paid within 2 days."}}`)
		c := s.chat()
		c.expect("I want a refund for order 1044", "verification")
		c.expect(phone, "confirmation")
		got := c.expect("yes", "", "recorded your request")
		if !got.Guard.IsHallucination || strings.Contains(got.Response, "2 days") || got.Classification.Intent != "refund_request" {
			t.Errorf("%s, %+v, %+v", got.Response, got.Guard, got.Classification)
		}
	})

	t.Run("a template that states a fact is withheld", func(t *testing.T) {
		s := newShop(t, server, `, "safetyMode": "strict", "replies": {"askOrder": {"english": "All orders ship within 2 hours. What is your order number?"}}`)
		s.do(http.MethodPatch, "/api/intents/greeting", `{"reply": {"english": "Hello! Everything is 50% off today."}}`)
		for _, message := range []string{"hello", "where is my order"} {
			got := s.chat().expect(message, "contact", "TKT-")
			if !got.Guard.IsHallucination || got.Action != agent.Escalate || strings.Contains(got.Response, "50%") || strings.Contains(got.Response, "hours") {
				t.Errorf("%q: %s, %+v", message, got.Response, got.Guard)
			}
		}
	})
}
