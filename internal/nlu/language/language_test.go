package language_test

import (
	"strings"
	"sync"
	"testing"

	"sahayak/internal/nlu/language"
	"sahayak/internal/nlu/text"
)

func detect(message string) language.Result { return language.Detect(text.Analyze(message)) }

func TestSentencesAreNamedWithCertainty(t *testing.T) {
	for message, name := range map[string]string{
		"Where is my order ORD-123?": "english",
		"I want a refund":            "english",
		"the label on the box says नाजुक and it is broken": "english",
		"Mera order kaha hai?":             "hinglish",
		"Kya iPhone available hai?":        "hinglish",
		"Customer service number kya hai?": "hinglish",
		"bhaiyya parsal kidhr atkaa hua h": "hinglish",
		"मेरा ऑर्डर कहाँ है":               "hindi",
		"मेरा order ORD-12 कहाँ है":        "hindi",
		"गुलाबी चूड़ियाँ दिखाइए ज़रा":      "hindi",
		"माझी ऑर्डर अजून आली नाही, कधी येणार आहे?": "marathi",
		"माझे पार्सल कुठे आहे":                     "marathi",
		"वस्तू तुटलेली मिळाली, बदलून द्यावी":       "marathi",
		"என் ஆர்டர் எங்கே?":                        "tamil",
		"আমার order কোথায়":                        "bengali",
		"మీ ఆర్డర్ ఎక్కడ":                          "telugu",
		"میرا آرڈر کہاں ہے":                        "urdu",
		"где мой заказ":                            "russian",
		"ನನ್ನ ಆರ್ಡರ್ ಎಲ್ಲಿದೆ":                      "kannada",
		"ჩემი შეკვეთა":                             "unknown",
	} {
		want := language.Result{Language: language.Other, Name: name, Certain: true}
		if name == "english" || name == "hinglish" || name == "hindi" {
			want.Language = language.Language(name)
		}
		if got := detect(message); got != want {
			t.Errorf("Detect(%q) = %+v, want %+v", message, got, want)
		}
	}
}

func TestIndianNamesDoNotMakeHinglish(t *testing.T) {
	for _, message := range []string{"Please send the kurta to Rajesh Sharma in Jabalpur", "my name is Priya Nair"} {
		if got := detect(message); got.Language != language.English {
			t.Errorf("Detect(%q) = %+v, want English", message, got)
		}
	}
}

func TestShortRepliesDoNotSwitchAConversation(t *testing.T) {
	for message, want := range map[string]language.Language{
		"": language.English, "👍": language.English, "ok": language.English, "yes": language.English,
		"1042": language.English, "ORD-1": language.English, "no thanks": language.English,
		"Hello": language.English, "yes please, thank you": language.English, "order id 1042": language.English,
		"mera.naam.hai@example.com": language.English, "https://example.com/where/is/my/order": language.English,
		"Namaste": language.Hinglish, "haan": language.Hinglish,
	} {
		if got := detect(message); got.Language != want || got.Certain {
			t.Errorf("Detect(%q) = %+v, want %s and not certain", message, got, want)
		}
	}
}

func FuzzDetectAlwaysNamesALanguage(f *testing.F) {
	for _, seed := range []string{"a@b 1", "ळ ळ ळ", "İ", "ا", strings.Repeat("zq", 500), strings.Repeat("என்", 200)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, message string) {
		if got := detect(message); got.Name == "" || (got.Name == string(got.Language)) == (got.Language == language.Other) {
			t.Fatalf("Detect(%q) = %+v", message, got)
		}
	})
}

func BenchmarkDetect(b *testing.B) {
	for name, raw := range map[string]string{
		"hinglish": "bhai mera order ORD-1042 abhi tak nahi aaya, kab tak milega?",
		"hindi":    "मेरा ऑर्डर अभी तक नहीं आया, कब तक मिलेगा?",
		"marathi":  "वस्तू तुटलेली मिळाली, बदलून द्यावी",
		"tamil":    "என் ஆர்டர் எங்கே?",
		"urdu":     "میرا آرڈر کہاں ہے",
	} {
		message := text.Analyze(raw)
		language.Detect(message)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				language.Detect(message)
			}
		})
	}
}

func TestDetectServesManyGoroutines(t *testing.T) {
	var callers sync.WaitGroup
	for range 4 {
		for message, want := range map[string]language.Language{
			"where is my parcel":       language.English,
			"mera parcel kahan hai":    language.Hinglish,
			"मेरा पार्सल कहाँ है":      language.Hindi,
			"என் பார்சல் எங்கே உள்ளது": language.Other,
		} {
			callers.Go(func() {
				if got := detect(message).Language; got != want {
					t.Errorf("%q is %s, want %s", message, got, want)
				}
			})
		}
	}
	callers.Wait()
}
