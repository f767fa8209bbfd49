package lexicon_test

import (
	"fmt"
	"strings"
	"testing"

	"sahayak/internal/nlu/lexicon"
	"sahayak/internal/nlu/text"
)

func TestDevanagariIsSpeltAsHinglish(t *testing.T) {
	for word, want := range map[string]string{
		"कितना": "kitna", "बदलना": "badalna", "कहाँ": "kahan", "चाहिए": "chahiye", "में": "mein",
		"आएगा": "aayega", "क्या": "kya", "नंबर": "nambar", "ज़रूरत": "zarurat", "कपड़ा": "kapda",
		"न": "na", "order": "order", "என்": "என்",
	} {
		if got := string(lexicon.AppendLatin(nil, text.Sanitize(word))); got != want {
			t.Errorf("AppendLatin(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestSpellingsOfAWordMeet(t *testing.T) {
	for _, group := range []string{
		"kahan kaha kahaan कहाँ कहां", "nahi nahin nahii नहीं", "wapas vapis waapas वापस", "paisa paise पैसे",
		"order orders ordered ordr ऑर्डर", "refund refunded refnd रिफंड", "delivery deliveries delivered डिलीवरी",
		"ship shipping shipped", "use used using", "badal badalna बदलना", "milega milegi मिलेंगे",
		"theek thik ठीक", "phir fir फिर", "don't dont", "me mein में", "charge charges charged",
	} {
		words := strings.Fields(group)
		for _, word := range words[1:] {
			if lexicon.IDOf(word) != lexicon.IDOf(words[0]) {
				t.Errorf("%s has key %q, but %s has %q", word, lexicon.Key(word), words[0], lexicon.Key(words[0]))
			}
		}
	}
}

func TestDifferentWordsStayApart(t *testing.T) {
	for a, b := range map[string]string{
		"not": "note", "call": "kal", "care": "kar", "kitna": "kit", "paisa": "piece", "than": "tha", "100": "10",
	} {
		if lexicon.IDOf(a) == lexicon.IDOf(b) {
			t.Errorf("%s and %s share the key %q", a, b, lexicon.Key(a))
		}
	}
}

func TestConceptsAreFoundInEveryLanguage(t *testing.T) {
	for message, want := range map[string]string{
		"I want my money back": "refund", "paisa vaapis karo": "refund", "पैसे वापस करो": "refund",
		"cash-on-delivery?": "cod", "kitne dino... kitne din": "duration",
	} {
		found := fmt.Sprint(lexicon.AppendConcepts(nil, lexicon.AppendIDs(nil, text.Analyze(message))))
		if !strings.Contains(found, want) {
			t.Errorf("%q has concepts %s, want %s among them", message, found, want)
		}
	}
}

func TestClassesMindTheTense(t *testing.T) {
	for word, want := range map[string]string{
		"ordered": "[bought]", "order": "[]", "kettles": "[goods]", "dont": "[negation]", "केतली": "[goods]",
	} {
		if got := fmt.Sprint(lexicon.AppendClasses(nil, []lexicon.ID{lexicon.FormOf(word)})); got != want {
			t.Errorf("%q has classes %s, want %s", word, got, want)
		}
	}
}

func TestLookingUpDoesNotAllocate(t *testing.T) {
	message := text.Analyze("मेरा ऑर्डर kahan hai, I want my money back")
	ids, concepts := make([]lexicon.ID, 0, 32), make([]lexicon.Concept, 0, 32)
	if n := testing.AllocsPerRun(10, func() { lexicon.AppendConcepts(concepts, lexicon.AppendIDs(ids, message)) }); n > 0 {
		t.Errorf("%v allocations, want none", n)
	}
}

func FuzzAppendKeyLeavesThePrefixAlone(f *testing.F) {
	for _, seed := range []string{"", "n", "ied", "'s", "्ं़", "कहाँ", "\xff", strings.Repeat("ing", 40)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, word string) {
		if got, want := string(lexicon.AppendKey([]byte("see"), word)), "see"+lexicon.Key(word); got != want {
			t.Fatalf("AppendKey = %q, want %q", got, want)
		}
	})
}

func BenchmarkConcepts(b *testing.B) {
	message := text.Analyze("mera order abhi tak nahi aaya, I want my money back right now")
	ids, concepts := make([]lexicon.ID, 0, 32), make([]lexicon.Concept, 0, 32)
	for b.Loop() {
		lexicon.AppendConcepts(concepts, lexicon.AppendIDs(ids, message))
	}
}
