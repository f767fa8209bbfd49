package main

import (
	"io"
	"strings"
	"testing"

	"sahayak/internal/nlu/corpus"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/nlu/text"
)

// wording ignores letter case and punctuation.
func wording(message string) string {
	var words []string
	for _, token := range text.Analyze(message).Tokens {
		if token.Kind != text.Symbol {
			words = append(words, token.Lower)
		}
	}
	return strings.Join(words, " ")
}

func shippedEvaluation(t *testing.T) *evaluation {
	t.Helper()
	e, err := prepare(options{}, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestShippedIntentsAreApartFromTraining(t *testing.T) {
	trained := map[string]bool{}
	for _, phrases := range corpus.Intents() {
		for _, phrase := range phrases {
			trained[wording(phrase.Text)] = true
		}
	}
	for _, phrase := range corpus.OutOfScope() {
		trained[wording(phrase.Text)] = true
	}
	for _, m := range shippedEvaluation(t).battery.Messages {
		if trained[wording(m.Text)] {
			t.Errorf("%q is a training example", m.Text)
		}
	}
}

func TestShippedQueriesAreApartFromTheTopicBank(t *testing.T) {
	trained := map[string]bool{}
	for _, topic := range corpus.Topics() {
		for _, phrase := range topic.Phrases {
			trained[wording(phrase)] = true
		}
	}
	for _, query := range shippedEvaluation(t).battery.Queries {
		if trained[wording(query.Text)] {
			t.Errorf("%q is in the topic bank", query.Text)
		}
	}
}

func TestShippedLabelsAreTheStoresIntents(t *testing.T) {
	tried := map[string]bool{}
	for _, m := range shippedEvaluation(t).battery.Messages {
		tried[m.Label] = true
		for _, label := range append(m.Also, m.Label) {
			if label != intent.OutOfScope && corpus.Intents()[label] == nil {
				t.Errorf("%q has the unknown label %q", m.Text, label)
			}
		}
	}
	for name := range corpus.Intents() {
		if !tried[name] {
			t.Errorf("no message has the intent %s", name)
		}
	}
}
