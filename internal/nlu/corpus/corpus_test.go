package corpus_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sahayak/internal/nlu/corpus"
	"sahayak/internal/nlu/text"
)

var validName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// seen remembers where each entry was first found.
type seen map[string]string

// add reports an entry without words, or one that differs from an earlier one
// only in case and punctuation.
func (s seen) add(t *testing.T, where, entry string) {
	t.Helper()
	var words []string
	for _, token := range text.Analyze(entry).Tokens {
		if token.Kind != text.Symbol {
			words = append(words, token.Lower)
		}
	}
	key := strings.Join(words, " ")
	if first, repeated := s[key]; repeated {
		t.Errorf("%s: %q is already in %s", where, entry, first)
	} else if key == "" {
		t.Errorf("%s: %q has no words", where, entry)
	}
	s[key] = where
}

func TestMessagesAreManyDistinctAndInEveryLanguage(t *testing.T) {
	files := maps.Clone(corpus.Intents())
	if len(files) != 16 {
		t.Errorf("%d intents, want 16", len(files))
	}
	files["out_of_scope"] = corpus.OutOfScope()
	if n := len(corpus.OutOfScope()); n < 1500 {
		t.Errorf("%d out-of-scope messages, want at least 1500", n)
	}
	messages := seen{}
	for name, phrases := range files {
		byLanguage := map[string]int{}
		for _, phrase := range phrases {
			messages.add(t, name, phrase.Text)
			byLanguage[phrase.Language]++
			devanagari := strings.ContainsFunc(phrase.Text, func(r rune) bool { return r >= 'अ' && r <= 'ह' })
			if devanagari && phrase.Language == "english" || !devanagari && phrase.Language == "hindi" {
				t.Errorf("%s: %q is not %s", name, phrase.Text, phrase.Language)
			}
		}
		if len(phrases) < 200 || len(byLanguage) != 3 || min(byLanguage["english"], byLanguage["hinglish"], byLanguage["hindi"]) < 25 {
			t.Errorf("%s has %v, want 200 messages with 25 in each of three languages", name, byLanguage)
		}
	}
}

func TestTopicsAreManyAndDistinct(t *testing.T) {
	names, phrasings := seen{}, seen{}
	for _, topic := range corpus.Topics() {
		names.add(t, "topics", topic.Name)
		if !validName.MatchString(topic.Name) || len(topic.Phrases) < 8 {
			t.Errorf("topic %q has %d phrasings, want a snake_case name and at least 8", topic.Name, len(topic.Phrases))
		}
		for _, phrase := range topic.Phrases {
			phrasings.add(t, topic.Name, phrase)
		}
	}
	if len(phrasings) < 4500 {
		t.Errorf("%d phrasings, want at least 4500", len(phrasings))
	}
}

func TestConceptsAndClassesAreWellFormed(t *testing.T) {
	names := seen{}
	for _, concept := range corpus.Concepts() {
		names.add(t, "concepts", concept.Name)
	}
	if len(names) < 250 {
		t.Errorf("%d concepts, want at least 250", len(names))
	}
	for _, concept := range slices.Concat(corpus.Concepts(), corpus.Classes()) {
		if !validName.MatchString(concept.Name) {
			t.Errorf("concept %q is not named in snake_case", concept.Name)
		}
		terms := seen{}
		for _, term := range concept.Terms {
			terms.add(t, concept.Name, term)
		}
	}
}
