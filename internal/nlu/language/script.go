package language

import (
	"strings"
	"sync"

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

func isMarathi(words []text.Token) bool {
	total, unknown := 0, 0
	for _, word := range words {
		if word.Script != text.Devanagari {
			continue
		}
		if isHindiGrammar(word.Lower) {
			return false
		}
		total++
		if hindiWords().counts[word.Lower] == 0 {
			unknown++
		}
	}
	return total >= minMarathiWords && 2*unknown >= total &&
		devanagariDetector().ComputeLanguageConfidence(sample(words, text.Devanagari), lingua.Marathi) >= minMarathiConfidence
}

// isHindiGrammar reports whether word is in most Hindi sentences but no Marathi one.
func isHindiGrammar(word string) bool {
	switch word {
	case "है", "हैं", "में", "नहीं", "और", "क्या", "मुझे", "मेरा", "मेरी", "मेरे", "को", "से", "था", "चाहिए":
		return true
	}
	return false
}

// nameOf names the language of the words that are neither Latin nor Devanagari.
func nameOf(words []text.Token) string {
	detected, _ := otherDetector().DetectLanguageOf(sample(words, text.OtherScript))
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
