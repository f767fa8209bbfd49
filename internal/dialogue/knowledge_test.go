package dialogue

import (
	"math/rand/v2"
	"testing"

	"sahayak/internal/agent"
	"sahayak/internal/nlu/corpus"
	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/nlu/text"
)

func TestFAQsAnswerQuestionsButNotRequests(t *testing.T) {
	definition, err := agent.New("shop", agent.StoreTemplate, agent.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	a := &agent.Snapshot{Definition: *definition}
	if a.Classifier, err = intent.Train(t.Context(), definition.Examples(), intent.Options{}); err != nil {
		t.Fatal(err)
	}
	topics, err := faq.TrainTopics(t.Context(), faq.Options{})
	if err != nil {
		t.Fatal(err)
	}
	verdictOf := func(message string) faq.Verdict { return consult(a, classify(a, text.Analyze(message))).Verdict }
	requestsKeepTheirActions := func(sheet []faq.Entry) {
		t.Helper()
		a.Index = faq.Build(topics, sheet, faq.Options{})
		for _, message := range []string{
			"Where is my order", "Mera order kaha hai?", "I want a refund", "Paisa wapas chahiye", "Open a support ticket",
			"Product arrived broken", "Saman kharab aaya", "Payment failed but money deducted",
			"Do you have iPhone 15?", "Kya iPhone available hai?",
		} {
			if verdict := verdictOf(message); verdict != faq.None {
				best := a.Index.Match(text.Analyze(message)).Candidates[0]
				t.Errorf("%q gets the verdict %v for %q", message, verdict, sheet[best.Entry].Question)
			}
		}
	}

	requestsKeepTheirActions([]faq.Entry{
		{Question: "Where is my order?", Answer: "Use the tracking link in our SMS."},
		{Question: "How do I cancel an order?", Answer: "Choose Cancel under My Orders."},
		{Question: "Is it compatible with iPhone?", Answer: "Yes, it works with iPhone 12 and later."},
		{Question: "Do you have a mobile app?", Answer: "Yes, for Android and iPhone."},
		{Question: "Payment failed but money deducted. What should I do?", Answer: "Banks reverse it in a week."},
	})
	for _, message := range []string{"order cancel kaise hota hai", "where can i track orders", "Payment failed but money deducted. What should I do?"} {
		if verdict := verdictOf(message); verdict != faq.Answer {
			t.Errorf("%q gets the verdict %v, want an answer", message, verdict)
		}
	}

	bank, random := corpus.Topics(), rand.New(rand.NewPCG(1, 1))
	for range 100 {
		var sheet []faq.Entry
		for _, i := range random.Perm(len(bank))[:1+random.IntN(60)] {
			sheet = append(sheet, faq.Entry{Question: bank[i].Phrases[0]})
		}
		requestsKeepTheirActions(sheet)
	}
}
