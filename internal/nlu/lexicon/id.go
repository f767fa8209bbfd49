package lexicon

import (
	"slices"

	"sahayak/internal/nlu/text"
)

// ID is a hash of a word or phrase. It is the same in every process.
type ID uint64

// The offset and prime of the FNV-1a hash.
const (
	emptyID ID = 14695981039346656037
	idPrime ID = 1099511628211
)

// Hash returns the ID of exactly these bytes.
func Hash(letters []byte) ID {
	id := emptyID
	for _, c := range letters {
		id = (id ^ ID(c)) * idPrime
	}
	return id
}

// IDOf returns the ID of word's key, which its other spellings share.
func IDOf(word string) ID {
	var buffer [48]byte
	return Hash(AppendKey(buffer[:0], word))
}

// FormOf returns an ID that is stricter than [IDOf]: it ignores only the script,
// apostrophes and the plural of a long word, so "ordered" is not "order".
func FormOf(word string) ID {
	var buffer [48]byte
	form := AppendLatin(buffer[:0], word)
	if len(form) > len("goods") {
		form = singular(form)
	}
	return Hash(slices.DeleteFunc(form, func(c byte) bool { return c == '\'' }))
}

// Then returns the ID of the phrase in which next follows id.
func (id ID) Then(next ID) ID {
	return (id^id>>29)*idPrime + next
}

// AppendIDs appends the [IDOf] each token of message that is not a symbol.
func AppendIDs(dst []ID, message text.Message) []ID { return appendEach(dst, message, IDOf) }

func appendEach(dst []ID, message text.Message, identify func(word string) ID) []ID {
	for _, token := range message.Tokens {
		if token.Kind != text.Symbol {
			dst = append(dst, identify(token.Lower))
		}
	}
	return dst
}
