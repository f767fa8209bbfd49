package pipeline_test

import (
	"testing"

	"sahayak/internal/agent"
	"sahayak/internal/app/apptest"
)

func TestEverydayMessagesGetTheirActions(t *testing.T) {
	server := apptest.Start(t)
	for _, want := range []struct {
		intent   string
		action   agent.Action
		messages []string
	}{
		{"greeting", agent.Answer, []string{"Hello", "Namaste"}},
		{"order_status", agent.ToolCall, []string{"Where is my order ORD-123?", "Mera order kaha hai?", "मेरा ऑर्डर कहाँ है"}},
		{"refund_request", agent.ToolCall, []string{"I want a refund", "Paisa wapas chahiye"}},
		{"complaint", agent.Escalate, []string{"Product arrived broken", "Saman kharab aaya"}},
		{"ticket_creation", agent.ToolCall, []string{"Open a support ticket", "Naya ticket khol do"}},
		{"faq_query", agent.Answer, []string{"What is your return policy?", "Customer service number kya hai?"}},
		{"shipping_query", agent.Answer, []string{"When will my package arrive?", "Kab tak aa jayega?"}},
		{"product_query", agent.Escalate, []string{"Do you have iPhone 15?", "Kya iPhone available hai?"}},
		{"payment_query", agent.Escalate, []string{"Payment failed but money deducted"}},
		{"abusive_language", agent.Escalate, []string{"Ye bakwas service hai"}},
	} {
		for _, message := range want.messages {
			got := server.Public(t).Chat("demo").Say(message)
			if got.Classification.Intent != want.intent || got.Action != want.action {
				t.Errorf("%q: %s, %s; want %s, %s", message, got.Classification.Intent, got.Action, want.intent, want.action)
			}
		}
	}
}
