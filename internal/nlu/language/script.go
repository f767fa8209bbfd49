package language

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/pemistahl/lingua-go"

	"sahayak/internal/nlu/text"
)

const (
	// sampleBytes bounds what lingua reads, as it is slow on long text.
	sampleBytes = 240
	// A message is clearly Marathi with this many words and this confidence.
	minMarathiWords      = 3
	minMarathiConfidence = 0.7
)

var hindiWords = sync.OnceValue(func() vocabulary { return countWords(Hindi) })

var devanagariDetector = sync.OnceValue(func() lingua.LanguageDetector {
	return lingua.NewLanguageDetectorBuilder().FromLanguages(lingua.Hindi, lingua.Marathi).Build()
})

// otherDetector knows one language a script, which lingua names without loading
// a model. Only Urdu and Arabic need theirs; low accuracy keeps those small.
var otherDetector = sync.OnceValue(func() lingua.LanguageDetector {
	return lingua.NewLanguageDetectorBuilder().FromLanguages(
		lingua.Bengali, lingua.Gujarati, lingua.Punjabi, lingua.Tamil, lingua.Telugu, lingua.Urdu, lingua.Arabic,
		lingua.Chinese, lingua.Greek, lingua.Hebrew, lingua.Japanese, lingua.Korean, lingua.Russian, lingua.Thai,
	).WithLowAccuracyMode().Build()
})

// unknownToLingua lists the large Indian languages that lingua lacks. Each has a script of its own.
var unknownToLingua = map[string]*unicode.RangeTable{
	"kannada": unicode.Kannada, "malayalam": unicode.Malayalam, "odia": unicode.Oriya,
}

func isMarathi(words []text.Token) bool {
	total, unknown := 0, 0
	for _, word := range words {
		if word.Script != text.Devanagari {
			continue
		}
		switch word.Lower { // words that most sentences of one language have, and the other lacks
		case "है", "हैं", "में", "नहीं", "और", "क्या", "मुझे", "मेरा", "मेरी", "मेरे", "को", "से", "था", "चाहिए":
			return false
		case "आहे", "आहेत", "आणि", "कुठे", "पाहिजे", "माझे", "माझा", "माझ्या":
			return true
		}
		total++
		if hindiWords().counts[word.Lower] == 0 {
			unknown++
		}
	}
	return total >= minMarathiWords && 2*unknown >= total &&
		devanagariDetector().ComputeLanguageConfidence(sample(words, text.Devanagari), lingua.Marathi) >= minMarathiConfidence
}

// nameOf names the language of the words that are neither Latin nor Devanagari.
func nameOf(words []text.Token) string {
	letters := sample(words, text.OtherScript)
	first, _ := utf8.DecodeRuneInString(letters)
	for name, script := range unknownToLingua {
		if unicode.Is(script, first) {
			return name
		}
	}
	detected, _ := otherDetector().DetectLanguageOf(letters)
	return strings.ToLower(detected.String())
}

// sample joins the first words that are in script.
func sample(words []text.Token, script text.Script) string {
	var joined []byte
	for _, word := range words {
		if word.Script == script && len(joined) < sampleBytes {
			joined = append(append(joined, word.Lower...), ' ')
		}
	}
	return strings.ToValidUTF8(string(joined[:min(len(joined), sampleBytes)]), "")
}
