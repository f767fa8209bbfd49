package faq

import (
	"slices"

	"sahayak/internal/nlu/lexicon"
)

// feature is a hash of something found in a text, with its kind in the low bits.
type feature uint32

type kind uint8

const (
	spelling    kind = iota // a word as written
	sound                   // its phonetic key
	skeleton                // its consonants
	opening                 // its first letters
	concept                 // a concept of the lexicon
	gram                    // three or four letters of a word
	pair                    // two neighbouring words
	conceptPair             // two concepts, anywhere in the text
	kinds
)

const (
	kindBits    = 3
	maxConcepts = 64 // in one text
	maxPaired   = 10 // of those, the first so many form pairs
)

func newFeature(k kind, hash uint64) feature {
	const scatter = 0x9E3779B97F4A7C15 // Fibonacci hashing
	return feature(hash*scatter>>32)<<kindBits | feature(k)
}

func (f feature) kind() kind { return kind(f & (1<<kindBits - 1)) }

// hashOf is FNV-1a.
func hashOf(letters []byte) uint64 {
	hash := uint64(14695981039346656037)
	for _, c := range letters {
		hash = (hash ^ uint64(c)) * 1099511628211
	}
	return hash
}

// appendConcepts appends each concept that keys express, once.
func (o Options) appendConcepts(dst []feature, keys []lexicon.ID) []feature {
	if o.NoConcepts {
		return dst
	}
	var buffer [32]lexicon.Concept
	start := len(dst)
	for _, c := range lexicon.AppendConcepts(buffer[:0], keys) {
		if f := newFeature(concept, uint64(c)); len(dst)-start < maxConcepts && !slices.Contains(dst[start:], f) {
			dst = append(dst, f)
		}
	}
	return dst
}

// appendPhraseFeatures appends the features that words have together.
func appendPhraseFeatures(dst []feature, keys []lexicon.ID, concepts []feature) []feature {
	for i := 1; i < len(keys); i++ {
		dst = append(dst, newFeature(pair, uint64(keys[i-1].Then(keys[i]))))
	}
	dst = append(dst, concepts...)
	for i, c := range concepts[:min(len(concepts), maxPaired)] {
		for _, other := range concepts[:i] {
			dst = append(dst, newFeature(conceptPair, uint64(min(c, other))<<32|uint64(max(c, other))))
		}
	}
	return dst
}
