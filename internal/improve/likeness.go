package improve

import (
	_ "embed"
	"math"
	"slices"
	"strings"
	"sync"

	"sahayak/internal/nlu/lexicon"
	"sahayak/internal/nlu/text"
)

const (
	// alike is the cosine above which two messages belong together. Sharing one
	// term out of two each, like "gold rings" and "gold rate", is not enough.
	alike = 0.55
	// maxTerms bounds the work on a long message, whose start says what it is about.
	maxTerms = 40
)

//go:embed plain_words.txt
var plainWordsFile string

// plainWords say nothing of a message's subject.
var plainWords = sync.OnceValue(func() map[lexicon.ID]bool {
	words := map[lexicon.ID]bool{}
	for word := range strings.FieldsSeq(plainWordsFile) {
		words[lexicon.FormOf(word)] = true
	}
	return words
})

// termsOf returns what a message is about, in terms that its spellings, scripts
// and synonyms share.
func termsOf(message string) []lexicon.ID {
	var terms []lexicon.ID
	for _, token := range text.Analyze(message).Tokens {
		if token.Kind != text.Word || plainWords()[lexicon.FormOf(token.Lower)] || len(terms) == maxTerms {
			continue
		}
		term := lexicon.IDOf(token.Lower)
		if concepts := lexicon.AppendConcepts(nil, []lexicon.ID{term}); len(concepts) > 0 {
			term = lexicon.Hash([]byte("#" + concepts[0].String()))
		}
		if !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	return terms
}

// likeness finds the set of terms that is most like another.
type likeness struct {
	sizes   []int
	holders map[lexicon.ID][]int
}

// add returns the number by which nearest will name the set.
func (l *likeness) add(terms []lexicon.ID) int {
	if l.holders == nil {
		l.holders = map[lexicon.ID][]int{}
	}
	for _, term := range terms {
		l.holders[term] = append(l.holders[term], len(l.sizes))
	}
	l.sizes = append(l.sizes, len(terms))
	return len(l.sizes) - 1
}

func (l *likeness) nearest(terms []lexicon.ID) (at int, found bool) {
	shared := make([]int, len(l.sizes))
	for _, term := range terms {
		for _, set := range l.holders[term] {
			shared[set]++
		}
	}
	best := alike
	for set, count := range shared {
		if count == 0 {
			continue
		}
		if cosine := float64(count) / math.Sqrt(float64(len(terms)*l.sizes[set])); cosine > best {
			at, best, found = set, cosine, true
		}
	}
	return at, found
}
