package intent

import (
	"slices"

	"sahayak/internal/nlu/lexicon"
)

// feature is a hash of something found in a message, with its kind in the low bits.
type feature uint64

type kind uint8

const (
	spelling    kind = iota // a word as written
	sound                   // its phonetic key
	gram                    // two to five of its letters
	pair                    // two neighbouring keys
	skip                    // two keys with others between them
	concept                 // a concept of the lexicon
	conceptPair             // two concepts, anywhere in the message
	soundGram
	class
	classPair
	classRun
	classWord
	kinds
)

const kindBits = 4

// emphasis scales the inverse document frequency of each kind.
var emphasis = [kinds]float32{spelling: 1, sound: 2, gram: 0.7, pair: 1.5, skip: 0.7, concept: 2, conceptPair: 1, class: 2}

var (
useForms = 1
	minGram, maxGram = 2, 5
	skipReach        = 3
	maxConcepts      = 12
	edges            = 1
	lenPow           = 0.0
)

func newFeature(k kind, hash uint64) feature { return feature(hash<<kindBits | uint64(k)) }

func (f feature) kind() kind { return kind(f & (1<<kindBits - 1)) }

// The offset and prime of the FNV-1a hash.
const (
	emptyHash uint64 = 14695981039346656037
	hashPrime uint64 = 1099511628211
)

func hashOf(letters []byte) uint64 {
	hash := emptyHash
	for _, c := range letters {
		hash = (hash ^ uint64(c)) * hashPrime
	}
	return hash
}

func (o Options) keyOf(word string) lexicon.ID {
	if o.NoTransliteration && word[0] >= 0x80 {
		return lexicon.ID(hashOf([]byte(word)))
	}
	return lexicon.IDOf(word)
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
	dst = append(dst, newFeature(spelling, hashOf(padded)), newFeature(sound, uint64(key)))
	if o.NoCharGrams || word == number {
		return dst
	}
	for start := range padded {
		for end := start + minGram; end <= min(start+maxGram, len(padded)); end++ {
			dst = append(dst, newFeature(gram, hashOf(padded[start:end])))
		}
	}
	if emphasis[soundGram] > 0 {
		padded = append(lexicon.AppendKey(padded[:1], word), ' ')
		for start := range padded {
			for end := start + 3; end <= min(start+4, len(padded)); end++ {
				dst = append(dst, newFeature(soundGram, hashOf(padded[start:end])))
			}
		}
	}
	return dst
}

// appendPhraseFeatures appends the features that words have together.
func (o Options) appendPhraseFeatures(dst []feature, keys []lexicon.ID, words []string) []feature {
	const edge lexicon.ID = 1
	previous := edge
	for i, key := range keys {
		if !slices.Contains(keys[:i], key) || !slices.Contains(keys[:i-1], previous) {
			if i > 0 || edges > 0 {
				dst = append(dst, newFeature(pair, uint64(previous.Then(key))))
			}
			for _, earlier := range keys[max(0, i-skipReach):i] {
				dst = append(dst, newFeature(skip, uint64(min(earlier, key).Then(max(earlier, key)))))
			}
		}
		previous = key
	}
	if edges > 0 {
		dst = append(dst, newFeature(pair, uint64(previous.Then(edge))))
	}
	if o.NoConcepts {
		return dst
	}
	var classBuffer [32]lexicon.Class
	var forms []lexicon.ID
	for i, w := range words {
		if useForms > 0 { forms = append(forms, lexicon.FormOf(w)) } else { forms = append(forms, keys[i]) }
	}
	classes := lexicon.AppendClasses(classBuffer[:0], forms)
	for i := 1; i < len(classes); i++ {
		dst = append(dst, newFeature(classRun, uint64(classes[i-1])<<16|uint64(classes[i])))
	}
	slices.Sort(classes)
	classes = slices.Compact(classes)
	for i, c := range classes {
		dst = append(dst, newFeature(class, uint64(c)))
		for _, other := range classes[:i] {
			dst = append(dst, newFeature(classPair, uint64(other)<<16|uint64(c)))
		}
		for _, k := range keys {
			dst = append(dst, newFeature(classWord, uint64(k.Then(lexicon.ID(c)))))
		}
	}
	var buffer [32]lexicon.Concept
	concepts := lexicon.AppendConcepts(buffer[:0], keys)
	slices.Sort(concepts)
	concepts = slices.Compact(concepts)
	for i, c := range concepts {
		dst = append(dst, newFeature(concept, uint64(c)))
		if len(concepts) <= maxConcepts {
			for _, other := range concepts[:i] {
				dst = append(dst, newFeature(conceptPair, uint64(other)<<16|uint64(c)))
			}
		}
	}
	return dst
}
