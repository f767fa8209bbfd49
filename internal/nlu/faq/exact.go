package faq

import (
	"hash/maphash"
	"slices"
	"strings"

	"sahayak/internal/nlu/text"
)

// wordings finds the entry whose own question or phrasing a message repeats.
// Punctuation counts only where it is all that parts two entries: "C++", "C#".
type wordings struct {
	seed          maphash.Seed
	bare, written map[uint64]owner
}

// owner is the entry that a wording belongs to.
type owner struct {
	entry      int32
	isQuestion bool
}

func newWordings(size int) wordings {
	return wordings{maphash.MakeSeed(), make(map[uint64]owner, size), make(map[uint64]owner, size)}
}

// add gives a wording to its first claimant, a question before any phrasing.
func (w wordings) add(message text.Message, claimant owner) {
	if len(message.Tokens) == 0 {
		return
	}
	claim := func(owners map[uint64]owner, hash uint64) {
		if held, taken := owners[hash]; !taken || claimant.isQuestion && !held.isQuestion {
			owners[hash] = claimant
		}
	}
	claim(w.bare, w.hashBare(message))
	claim(w.written, w.hashWritten(message))
}

func (w wordings) find(message text.Message) (entry int32, found bool) {
	held, found := w.bare[w.hashBare(message)]
	if found {
		if closer, ok := w.written[w.hashWritten(message)]; ok {
			held = closer
		}
	}
	return held.entry, found
}

// hashBare covers letters and digits alone, so that "e-mail" is "email". Only
// numbers stay apart: "1.5" is not "15". A message of symbols is taken as written.
func (w wordings) hashBare(message text.Message) uint64 {
	var buffer [256]byte
	letters := buffer[:0]
	for _, token := range message.Tokens {
		if token.Kind == text.Symbol {
			continue
		}
		if len(letters) > 0 && isDigit(letters[len(letters)-1]) && isDigit(token.Lower[0]) {
			letters = append(letters, ' ')
		}
		letters = append(letters, strings.ReplaceAll(token.Lower, "'", "")...)
	}
	if len(letters) == 0 {
		return w.hashWritten(message)
	}
	return maphash.Bytes(w.seed, letters)
}

var sentenceEnds = []string{"?", "!", ".", "।"}

// hashWritten covers every token but the marks that end a sentence.
func (w wordings) hashWritten(message text.Message) uint64 {
	var buffer [256]byte
	letters := buffer[:0]
	for i, token := range message.Tokens {
		if i == 0 || !slices.Contains(sentenceEnds, token.Lower) {
			letters = append(append(letters, token.Lower...), ' ')
		}
	}
	return maphash.Bytes(w.seed, letters)
}
