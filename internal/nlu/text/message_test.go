package text_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"sahayak/internal/nlu/text"
)

func TestSanitizeKeepsMeaning(t *testing.T) {
	for raw, want := range map[string]string{
		"  where \t is\r\n\r\nit ":  "where is\nit",
		"ｏｒｄｅｒ\u200b ＃１０４२":         "order #1042",
		"re\u00adfund\x00\u202e me": "refund me",
		"don’t":                     "don't",
		"1½ kg, 10² cm":             "1½ kg, 10² cm",
		"size < 5 & price > ₹499":   "size < 5 & price > ₹499",
		"\u200d":                    "",
	} {
		if got := text.Sanitize(raw); got != want {
			t.Errorf("Sanitize(%q) = %q, want %q", raw, got, want)
		}
	}
}

func TestAnalyzeSplitsTokens(t *testing.T) {
	for raw, want := range map[string][]string{
		"मेरा ऑर्डर कहाँ है":     {"मेरा", "ऑर्डर", "कहाँ", "है"},
		"ठीक है।":                {"ठीक", "है", "।"},
		"Don't cancel 'ORD-12'!": {"don't", "cancel", "'", "ord", "-", "12", "'", "!"},
		"B42 👍":                  {"b42", "👍"},
		"என் ஆர்டர்":             {"என்", "ஆர்டர்"},
	} {
		var got []string
		for _, token := range text.Analyze(raw).Tokens {
			got = append(got, token.Lower)
		}
		if !slices.Equal(got, want) {
			t.Errorf("Analyze(%q) = %q, want %q", raw, got, want)
		}
	}
}

func FuzzAnalyzeCoversTheText(f *testing.F) {
	for _, seed := range []string{"Where is #1042?", "कहाँ है\u200d?", "a'\xff'b", "İ ½ \u0301"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		message := text.Analyze(raw)
		if !utf8.ValidString(message.Text) {
			t.Fatalf("invalid UTF-8 in %q", message.Text)
		}
		var joined strings.Builder
		for _, token := range message.Tokens {
			joined.WriteString(message.Text[token.Start:token.End])
		}
		if want := strings.Join(strings.Fields(message.Text), ""); joined.String() != want {
			t.Fatalf("tokens spell %q, want %q", joined.String(), want)
		}
	})
}
