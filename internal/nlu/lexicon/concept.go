package lexicon

import (
	"slices"
	"sync"

	"sahayak/internal/nlu/corpus"
	"sahayak/internal/nlu/text"
)

// ID is a hash of a word's key. It is the same in every process.
type ID uint64

// The offset and prime of the FNV-1a hash.
const (
	emptyID ID = 14695981039346656037
	idPrime ID = 1099511628211
)

// IDOf returns the ID that word shares with its other spellings.
func IDOf(word string) ID {
	var buffer [48]byte
	id := emptyID
	for _, c := range AppendKey(buffer[:0], word) {
		id = (id ^ ID(c)) * idPrime
	}
	return id
}

// Then returns the ID of the phrase in which next follows id.
func (id ID) Then(next ID) ID {
	return (id^id>>29)*idPrime + next
}

// AppendIDs appends the ID of each token of message that is not a symbol.
func AppendIDs(dst []ID, message text.Message) []ID {
	for _, token := range message.Tokens {
		if token.Kind != text.Symbol {
			dst = append(dst, IDOf(token.Lower))
		}
	}
	return dst
}

// Concept is an index into [corpus.Concepts].
type Concept uint16

// String returns the concept's name.
func (c Concept) String() string { return corpus.Concepts()[c].Name }

// AppendConcepts appends the concept of every term found among words, in their
// order. Terms may overlap, and a concept is appended each time it is found.
func AppendConcepts(dst []Concept, words []ID) []Concept {
	known := terms()
	for start, id := range words {
		for next := start + 1; ; next++ {
			found := known[id]
			dst = append(dst, found.concepts...)
			if !found.continues || next == len(words) {
				break
			}
			id = id.Then(words[next])
		}
	}
	return dst
}

// term is a word or phrase of the lexicon, or the beginning of a phrase.
type term struct {
	concepts  []Concept
	continues bool
}

var terms = sync.OnceValue(func() map[ID]term {
	known := map[ID]term{}
	for index, concept := range corpus.Concepts() {
		for _, phrase := range concept.Terms {
			words := AppendIDs(nil, text.Analyze(phrase))
			id := words[0]
			for _, next := range words[1:] {
				known[id] = term{concepts: known[id].concepts, continues: true}
				id = id.Then(next)
			}
			if whole := known[id]; !slices.Contains(whole.concepts, Concept(index)) {
				whole.concepts = append(whole.concepts, Concept(index))
				known[id] = whole
			}
		}
	}
	return known
})
