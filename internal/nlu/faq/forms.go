package faq

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"sahayak/internal/nlu/lexicon"
)

const (
	minGram, maxGram = 3, 4
	openingLength    = 5
	minSkeleton      = 3
)

// forms are the features by which two words can meet, closest first. A word
// that is too short for one has zero there.
type forms [opening + 1]feature

func (f forms) appendTo(dst []feature) []feature {
	for _, form := range f {
		if form != 0 {
			dst = append(dst, form)
		}
	}
	return dst
}

// spell returns the key and forms of a word, and appends its letter n-grams.
// A word with a digit has no loose forms: "x100" is nothing like "x1000".
func (o Options) spell(written string, grams []feature) (lexicon.ID, forms, []feature) {
	var letterBuffer, skeletonBuffer [maxWordBytes + 2]byte
	padded := append(letterBuffer[:0], ' ')
	var key lexicon.ID
	if o.NoTransliteration && written[0] >= utf8.RuneSelf {
		padded = append(padded, written...)
		key = lexicon.ID(hashOf(padded))
	} else {
		padded, key = lexicon.AppendLatin(padded, written), lexicon.IDOf(written)
	}
	f := forms{spelling: newFeature(spelling, hashOf(padded)), sound: newFeature(sound, uint64(key))}
	if o.NoCharGrams || slices.ContainsFunc(padded, isDigit) {
		return key, f, grams
	}
	if len(padded) > openingLength {
		f[opening] = newFeature(opening, hashOf(padded[:openingLength+1]))
	}
	padded = append(padded, ' ')
	if consonants := appendSkeleton(skeletonBuffer[:0], padded); len(consonants) >= minSkeleton {
		f[skeleton] = newFeature(skeleton, hashOf(consonants))
	}
	for start := range padded {
		for end := start + minGram; end <= min(start+maxGram, len(padded)); end++ {
			grams = append(grams, newFeature(gram, hashOf(padded[start:end])))
		}
	}
	return key, f, grams
}

// appendSkeleton appends the consonant sounds of a word that has a space on
// each side. English spelling meets its Devanagari there: "station" and
// "steshan" are both "stsn".
func appendSkeleton(dst, padded []byte) []byte {
	for i := 1; i < len(padded)-1; i++ {
		c, rest := padded[i], padded[i+1:]
		before := func(letters string) bool { return bytes.HasPrefix(rest, []byte(letters)) }
		switch {
		case bytes.IndexByte([]byte("aeiouyh'"), c) >= 0, c == 'g' && before("ht"):
			continue
		case c == 'c' && (before("e") || before("i") || before("y")), c == 't' && before("ion"), c == 'z':
			c = 's'
		case c == 'c' && (!before("h") || padded[i-1] == 's'), c == 'q':
			c = 'k'
		case c == 't' && before("ure"):
			c = 'c'
		case c == 'x':
			dst, c = append(dst, 'k'), 's'
		case c == 'p' && before("h"):
			c = 'f'
		case c == 'j':
			c = 'g'
		case c == 'w':
			c = 'v'
		}
		dst = append(dst, c)
	}
	return bytes.TrimSuffix(slices.Compact(dst), []byte("s"))
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
