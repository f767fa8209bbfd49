package intent

import (
	"slices"
	"unicode/utf8"

	"sahayak/internal/nlu/lexicon"
)

// feature is a hash of something found in a message, with its kind in the low bits.
type feature uint64

type kind uint8

const (
	spelling    kind = iota // a word as written
	sound                   // its phonetic key
	gram                    // a run of its letters
	pair                    // two neighbouring keys, in order
	near                    // two keys within reach of each other, in any order
	concept                 // a concept of the lexicon
	conceptPair             // two concepts, anywhere in the message
	wordClass               // a broad class of words
	kinds
)

// emphasis scales the features of each kind. A word has dozens of grams, so
// each counts for less.
var emphasis = [kinds]float32{
	spelling: 1, sound: 2, gram: 0.7, pair: 1.5, near: 0.7, concept: 2, conceptPair: 1, wordClass: 2,
}

const (
	minGram, maxGram = 2, 5
	reach            = 3

	// edge is the key before the first word and after the last.
	edge lexicon.ID = 1
)

func newFeature(k kind, id lexicon.ID) feature { return feature(id)*feature(kinds) + feature(k) }

func (f feature) emphasis() float32 { return emphasis[f%feature(kinds)] }

// identity is what the lexicon knows a word by.
type identity struct{ key, form lexicon.ID }

func (o Options) identify(word string) identity {
	if o.NoTransliteration && word[0] >= utf8.RuneSelf {
		id := lexicon.Hash([]byte(word))
		return identity{key: id, form: id}
	}
	return identity{key: lexicon.IDOf(word), form: lexicon.FormOf(word)}
}

// appendWordFeatures appends the features that a word has wherever it stands.
func (o Options) appendWordFeatures(dst []feature, word string, key lexicon.ID) []feature {
	var buffer [maxWordBytes + 2]byte
	padded := append(buffer[:0], ' ')
	if o.NoTransliteration {
		padded = append(padded, word...)
	} else {
		padded = lexicon.AppendLatin(padded, word)
	}
	padded = append(padded, ' ')
	dst = append(dst, newFeature(spelling, lexicon.Hash(padded)), newFeature(sound, key))
	if o.NoCharGrams || word == number {
		return dst
	}
	for start := range padded {
		for end := start + minGram; end <= min(start+maxGram, len(padded)); end++ {
			dst = append(dst, newFeature(gram, lexicon.Hash(padded[start:end])))
		}
	}
	return dst
}

// appendPhraseFeatures appends the features that words have together.
func (o Options) appendPhraseFeatures(dst []feature, keys, forms []lexicon.ID) []feature {
	dst = appendPairs(dst, keys)
	if o.NoConcepts {
		return dst
	}
	for _, class := range distinct(lexicon.AppendClasses(make([]lexicon.Class, 0, 32), forms)) {
		dst = append(dst, newFeature(wordClass, lexicon.ID(class)))
	}
	concepts := distinct(lexicon.AppendConcepts(make([]lexicon.Concept, 0, 32), keys))
	for _, c := range concepts {
		dst = append(dst, newFeature(concept, lexicon.ID(c)))
	}
	const maxPaired = 12 // pairs grow with the square, and say little in a long list
	if len(concepts) > maxPaired {
		return dst
	}
	for i, c := range concepts {
		for _, other := range concepts[:i] {
			dst = append(dst, newFeature(conceptPair, lexicon.ID(other).Then(lexicon.ID(c))))
		}
	}
	return dst
}

// appendPairs passes over two words in a row that have both come before, so that
// saying a thing again does not make it more certain.
func appendPairs(dst []feature, keys []lexicon.ID) []feature {
	previous, previousIsNew := edge, true
	for i, key := range keys {
		isNew := !slices.Contains(keys[:i], key)
		if isNew || previousIsNew {
			dst = append(dst, newFeature(pair, previous.Then(key)))
			for _, earlier := range keys[max(0, i-reach):i] {
				dst = append(dst, newFeature(near, min(earlier, key).Then(max(earlier, key))))
			}
		}
		previous, previousIsNew = key, isNew
	}
	return append(dst, newFeature(pair, previous.Then(edge)))
}

func distinct[T ~uint16](items []T) []T {
	slices.Sort(items)
	return slices.Compact(items)
}
