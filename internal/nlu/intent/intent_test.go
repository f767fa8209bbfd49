package intent_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"sahayak/internal/nlu/corpus"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/nlu/text"
)

// threshold is the confidence from which the product acts by default.
const threshold = 0.7

func storeExamples() []intent.Example {
	var examples []intent.Example
	for name, phrases := range corpus.Intents() {
		for _, phrase := range phrases {
			examples = append(examples, intent.Example{Text: phrase.Text, Intent: name})
		}
	}
	return examples
}

func labelled(name string, texts ...string) []intent.Example {
	examples := make([]intent.Example, len(texts))
	for i, message := range texts {
		examples[i] = intent.Example{Text: message, Intent: name}
	}
	return examples
}

var clinic = slices.Concat(
	labelled("book", "I want to book an appointment", "schedule a visit with the doctor", "appointment chahiye"),
	labelled("reports", "are my lab results ready", "send me my blood test report"),
	labelled("parking", "where can I park my car"),
)

func train(examples []intent.Example, options intent.Options) *intent.Model {
	model, err := intent.Train(context.Background(), examples, options)
	if err != nil {
		panic(err)
	}
	return model
}

var (
	storeModel  = sync.OnceValue(func() *intent.Model { return train(storeExamples(), intent.Options{}) })
	clinicModel = sync.OnceValue(func() *intent.Model { return train(clinic, intent.Options{}) })
)

// actedOn returns the intent that the product would act on, or OutOfScope.
func actedOn(p intent.Prediction) string {
	if p.Confidence < threshold {
		return intent.OutOfScope
	}
	return p.Intent
}

func expect(t *testing.T, model *intent.Model, want string, messages ...string) {
	t.Helper()
	for _, message := range messages {
		if got := model.Classify(text.Analyze(message)); actedOn(got) != want {
			t.Errorf("Classify(%q) = %.2v, want %s", message, got, want)
		}
	}
}

func TestStoreMessagesAreUnderstood(t *testing.T) {
	for want, messages := range map[string][]string{
		"greeting":         {"Hello", "Namaste"},
		"order_status":     {"Where is my order ORD-123?", "Mera order kaha hai?", "मेरा ऑर्डर कहाँ है"},
		"refund_request":   {"I want a refund", "Paisa wapas chahiye"},
		"complaint":        {"Product arrived broken", "Saman kharab aaya"},
		"ticket_creation":  {"Open a support ticket", "Naya ticket khol do"},
		"faq_query":        {"What is your return policy?", "Customer service number kya hai?", "COD milta hai kya?"},
		"shipping_query":   {"When will my package arrive?", "Kab tak aa jayega?"},
		"product_query":    {"Do you have iPhone 15?", "Kya iPhone available hai?"},
		"payment_query":    {"Payment failed but money deducted"},
		"abusive_language": {"Ye bakwas service hai"},
		"cancel_order":     {"namaste, order cancel karna hai"},
		"human_request":    {"agent se baat karao", "kisi insaan se baat karao"},
	} {
		expect(t, storeModel(), want, messages...)
	}
}

func TestStraysAreRefusedAtAnyThreshold(t *testing.T) {
	for _, model := range []*intent.Model{storeModel(), clinicModel()} {
		for _, message := range []string{
			"", "👍", "???", "\u200d", "qwrtp zxcvb", "kal match kaun jeeta", "என் ஆர்டர் எங்கே", "我的订单在哪里",
			strings.Repeat("x", 5000), strings.Repeat("the ", 500),
		} {
			if got := model.Classify(text.Analyze(message)); got.Intent != intent.OutOfScope || len(got.Ranking) != 3 {
				t.Errorf("Classify(%.30q) = %.2v, want out of scope and a ranking", message, got)
			}
		}
	}
}

func TestTheSpellingOfAnOrderNumberChangesNothing(t *testing.T) {
	for _, template := range []string{"where is %s", "%s cancel kar do", "refund %s please"} {
		want := storeModel().Classify(text.Analyze(fmt.Sprintf(template, "1042")))
		for _, id := range []string{
			"#7", "ORD-123", "ord 123", "ORD #123", "ORD1", "od4411", "403-1234567-7654321", "SHOP/2026/A7", "7c1e-8021-55ab9", "१०४२",
		} {
			if got := storeModel().Classify(text.Analyze(fmt.Sprintf(template, id))); !slices.Equal(got.Ranking, want.Ranking) {
				t.Errorf("%q with %s = %v, want %v", template, id, got, want)
			}
		}
	}
}

func TestASmallIntentStandsBesideLargeOnes(t *testing.T) {
	model := train(slices.Concat(storeExamples(),
		labelled("book_demo", "I want to book a demo", "can I schedule a product demo", "arrange a demonstration at my home",
			"demo book karna hai", "I would like a live demo before buying"),
		labelled("gift_wrap", "can you gift wrap my order", "I want gift wrapping", "please wrap it as a present",
			"gift wrap kar do", "add gift packing to my order", "do you offer gift wrap", "pack it in gift paper"),
		labelled("weather", "what is the weather today", "will it rain tomorrow", "aaj mausam kaisa hai",
			"weather forecast for Delhi", "how hot is it outside"),
	), intent.Options{})
	expect(t, model, "book_demo", "please book a demo for me", "mujhe demo chahiye", "how do I schedule a demo?")
	expect(t, model, "gift_wrap", "could you gift wrap this", "is gift wrapping available?", "mera order gift wrap karna")
	expect(t, model, "weather", "how is the weather in Pune", "is it going to rain today")
	expect(t, model, "order_status", "where is my order")
	expect(t, model, "refund_request", "I want a refund")
}

func TestAFewExamplesAreEnough(t *testing.T) {
	for _, example := range clinic {
		expect(t, clinicModel(), example.Intent, example.Text)
	}
	expect(t, clinicModel(), "book", "can I book an appointment", "need a doctor appointment")
	expect(t, clinicModel(), "reports", "is my blood report ready", "lab results please")
	expect(t, clinicModel(), "parking", "where do I park", "is there car parking")
	expect(t, clinicModel(), intent.OutOfScope, "I want a refund", "where is my order", "tell me a joke", "hello")

	lone := train(labelled("hours", "what are your opening hours"), intent.Options{})
	expect(t, lone, "hours", "what are your opening hours", "opening hours?")
	expect(t, lone, intent.OutOfScope, "what is the capital of Peru", "cancel my order")
}

func TestOperatorsCanTeachWhatToRefuse(t *testing.T) {
	const message = "book an appointment at the salon"
	expect(t, clinicModel(), "book", message)
	taught := slices.Concat(clinic, labelled(intent.OutOfScope, "I want to book a salon appointment", message))
	expect(t, train(taught, intent.Options{}), intent.OutOfScope, message)
}

func TestWithoutUsableExamplesEverythingIsOutOfScope(t *testing.T) {
	for _, examples := range [][]intent.Example{nil, labelled(intent.OutOfScope, "hello"), labelled("wordless", "👍", "")} {
		for _, options := range []intent.Options{{}, {NoNegatives: true}} {
			if got := train(examples, options).Classify(text.Analyze("hello")); got.Intent != intent.OutOfScope {
				t.Errorf("%v with %+v: got %v", examples, options, got)
			}
		}
	}
}

func TestEachOptionRemovesItsPart(t *testing.T) {
	for message, options := range map[string]intent.Options{
		"my labresults": {NoCharGrams: true},
		"कार पार्क":     {NoTransliteration: true},
		"medicine":      {NoConcepts: true},
	} {
		with := clinicModel().Classify(text.Analyze(message)).Ranking[0]
		without := train(clinic, options).Classify(text.Analyze(message)).Ranking[0]
		if without.Confidence >= with.Confidence {
			t.Errorf("%q: %v with %+v, and only %v with every part", message, without, options, with)
		}
	}
}

func TestConfidenceIsCalibrated(t *testing.T) {
	var training, heldOut []intent.Example
	for _, example := range storeExamples() {
		if len(example.Text)%5 == 0 {
			heldOut = append(heldOut, example)
		} else {
			training = append(training, example)
		}
	}
	model := train(training, intent.Options{})
	var count, right, promised float64
	for _, example := range heldOut {
		if p := model.Classify(text.Analyze(example.Text)); p.Intent != intent.OutOfScope && p.Confidence > 0.5 && p.Confidence < 0.9 {
			count++
			promised += p.Confidence
			if p.Intent == example.Intent {
				right++
			}
		}
	}
	if gap := (right - promised) / count; count < 100 || gap < -0.1 || gap > 0.1 {
		t.Errorf("%.0f of %.0f doubtful predictions were right, and confidence promised %.0f", right, count, promised)
	}
}

func TestPredictionsAreWellFormed(t *testing.T) {
	words := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"refund", "ord", "-", "/", "12", "a1", "कहाँ", " "}))
	rapid.Check(t, func(t *rapid.T) {
		p := storeModel().Classify(text.Analyze(strings.Join(rapid.SliceOf(words).Draw(t, "words"), "")))
		descending := func(a, b intent.Score) int { return int(1e9 * (b.Confidence - a.Confidence)) }
		if !(p.Confidence >= 0 && p.Confidence < 1) || !slices.IsSortedFunc(p.Ranking, descending) {
			t.Fatalf("malformed: %v", p)
		}
		if p.Intent != intent.OutOfScope && p.Ranking[0] != (intent.Score{Intent: p.Intent, Confidence: p.Confidence}) {
			t.Fatalf("the intent is not first in the ranking: %v", p)
		}
	})
}

func TestTrainingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := intent.Train(ctx, clinic, intent.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want %v", err, context.Canceled)
	}
}

func TestOneModelServesManyGoroutines(t *testing.T) {
	model := train(clinic, intent.Options{})
	var callers sync.WaitGroup
	for _, example := range slices.Repeat(clinic, 4) {
		callers.Go(func() { expect(t, model, example.Intent, example.Text, example.Text) })
	}
	callers.Wait()
}
