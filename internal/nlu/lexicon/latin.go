package lexicon

import (
	"strings"
	"unicode/utf8"
)

const (
	firstDevanagari = 0x0900
	nukta           = '़'
	virama          = '्'
)

// spellings gives each Devanagari letter or sign as Hinglish usually writes it.
var spellings = func() (table [128]string) {
	for pair := range strings.FieldsSeq(`
		क:k ख:kh ग:g घ:gh ङ:n च:ch छ:chh ज:j झ:jh ञ:n ट:t ठ:th ड:d ढ:dh ण:n
		त:t थ:th द:d ध:dh न:n ऩ:n प:p फ:f ब:b भ:bh म:m य:y र:r ऱ:r ल:l ळ:l ऴ:l
		व:v श:sh ष:sh स:s ह:h
		अ:a आ:aa इ:i ई:i उ:u ऊ:u ऋ:ri ऍ:e ए:e ऐ:ai ऑ:o ओ:o औ:au
		ा:a ि:i ी:i ु:u ू:u ृ:ri ॅ:e े:e ै:ai ॉ:o ो:o ौ:au ं:n ँ:n ः:h`) {
		letter, size := utf8.DecodeRuneInString(pair)
		table[letter-firstDevanagari] = pair[size+1:]
	}
	return table
}()

// AppendLatin appends word to dst with its Devanagari spelt the way Hinglish
// is typed: "कितना" becomes "kitna". Anything else is copied.
func AppendLatin(dst []byte, word string) []byte {
	var previous rune
	afterVowel := false
	for at, r := range word {
		if r < firstDevanagari || r >= firstDevanagari+rune(len(spellings)) {
			dst = utf8.AppendRune(dst, r)
			continue
		}
		rest := word[at+utf8.RuneLen(r):]
		spelling := spell(previous, r, rest, afterVowel)
		dst = append(dst, spelling...)
		switch {
		case r == nukta:
			continue
		case isConsonant(r):
			afterVowel = soundsInherentVowel(strings.TrimPrefix(rest, string(nukta)), at == 0, afterVowel)
			if afterVowel {
				dst = append(dst, 'a')
			}
		default:
			afterVowel = r != virama && !isNasal(r)
		}
		previous = r
	}
	return dst
}

// spell returns the letters for r, which can depend on its neighbours.
func spell(previous, r rune, rest string, afterVowel bool) string {
	next, _ := utf8.DecodeRuneInString(rest)
	switch {
	case r == 'ज' && next == nukta:
		return "z"
	case r == 'ए' && afterVowel: // चाहिए: chahiye
		return "ye"
	case isNasal(r) && previous == 'े' && rest == "": // में: mein
		return "in"
	case isNasal(r) && next >= 'प' && next <= 'भ': // नंबर: nambar
		return "m"
	}
	return spellings[r-firstDevanagari]
}

// soundsInherentVowel reports whether the consonant before rest is followed by
// a spoken "a". Hindi drops it at the end of a word and between two sounded
// syllables.
func soundsInherentVowel(rest string, first, afterVowel bool) bool {
	next, size := utf8.DecodeRuneInString(rest)
	switch {
	case rest == "":
		return first
	case next == virama || isVowelSign(next):
		return false
	}
	following, _ := utf8.DecodeRuneInString(strings.TrimPrefix(rest[size:], string(nukta)))
	return !afterVowel || !isConsonant(next) || !isVowelSign(following)
}

func isConsonant(r rune) bool { return r >= 'क' && r <= 'ह' }
func isVowelSign(r rune) bool { return r >= 'ा' && r <= 'ौ' }
func isNasal(r rune) bool     { return r == 'ं' || r == 'ँ' }
