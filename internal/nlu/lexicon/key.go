// Package lexicon makes the spellings of a word meet, across inflections and
// scripts, and finds the concepts that words express.
//
// A word is transliterated ([AppendLatin]), stemmed ([Stem]) and reduced to its
// sound ([AppendKey]), so that "kahan", "kaha" and "कहाँ" share a key, as do
// "refunded", "refnd" and "रिफंड". [AppendConcepts] then looks keys and runs of
// keys up in the shipped concept lexicon, and [AppendClasses] finds broader
// classes of words. Words are passed in lower case. The Append functions
// allocate only when dst runs out of room.
package lexicon

// AppendKey appends the phonetic key of word to dst. A word with three or more
// consonants is known by them and its first vowel. A shorter one keeps all its
// vowels, or "not" would meet "note", and "call" "kal".
func AppendKey(dst []byte, word string) []byte {
	start := len(dst)
	dst = AppendLatin(dst, word)
	stem := Stem(dst[start:])
	switch string(stem) { // too common to be confused with "aap", "cold" and "donate"
	case "app", "could":
		return dst[:start+len(stem)]
	case "dont", "don't":
		return append(dst[:start], "don't"...)
	}
	key := dropNasal(respell(stem))
	switch count := countConsonants(key); {
	case count >= 3:
		key = outline(key, count)
	case len(key) > 4 && isVowel(key[len(key)-1]): // paisa, paise
		key = key[:len(key)-1]
	}
	return dst[:start+len(key)]
}

// Key returns the phonetic key of word.
func Key(word string) string {
	var buffer [48]byte
	return string(AppendKey(buffer[:0], word))
}

// respell settles, in place, the choices that Hinglish spelling leaves open.
func respell(word []byte) []byte {
	out := word[:0]
	for i := 0; i < len(word); i++ {
		c, run := word[i], 1
		for i+1 < len(word) && word[i+1] == c && c >= 'a' && c <= 'z' {
			i++
			run++
		}
		switch {
		case c == '\'':
			continue
		case c == 'e' && run == 2:
			c = 'i'
		case c == 'o' && run == 2:
			c = 'u'
		case c == 'w':
			c = 'v'
		case c == 'z':
			c = 'j'
		case c == 'p' && letterAt(word, i+1) == 'h':
			c = 'f'
			i++
		}
		out = append(out, c)
	}
	return out
}

// dropNasal removes the final "n" that stands for a nasal vowel, which many
// leave out: "kahan", "nahin", "hain", "kyun", "mein".
func dropNasal(word []byte) []byte {
	if endsIn(word, "ein") {
		return word[:len(word)-2]
	}
	if !endsIn(word, "n") {
		return word
	}
	last := len(word) - 1
	at := last - 1
	for at >= 0 && isVowel(word[at]) {
		at--
	}
	if c := letterAt(word, at); at < last-1 && (c == 'y' || c == 'h' && (at == 0 || isVowel(word[at-1]))) {
		return word[:last]
	}
	return word
}

// countConsonants counts sounds: "kh", "sh" and "ck" are one each.
func countConsonants(word []byte) int {
	count := 0
	for i, c := range word {
		joined := i > 0 && (c == 'h' && !isVowel(word[i-1]) || c == 'k' && word[i-1] == 'c')
		if !joined && !soundsAsVowel(word, i) {
			count++
		}
	}
	return count
}

// outline reduces word, in place, to its consonant sounds and first vowel.
func outline(word []byte, consonants int) []byte {
	out := word[:0]
	var previous byte
	voiced := false
	for i, c := range word {
		next := letterAt(word, i+1)
		switch {
		case soundsAsVowel(word, i):
			previous = 0
			if voiced {
				continue
			}
			voiced = true
			if c == 'y' || c == 'e' && consonants > 3 { // refund, रिफंड
				c = 'i'
			}
		case c == 'c' && (next == 'e' || next == 'i' || next == 'y'):
			c = 's'
		case c == 'c' && i == 0 && consonants == 3: // "cart" is not "karte"
		case c == 'c' && next != 'h', c == 'q':
			c = 'k'
		case c == 'h' && (previous == 'k' || previous == 'g' || previous == 'j' || previous == 'd' || previous == 'b'):
			continue
		}
		if c != previous || c < 'a' || c > 'z' {
			out = append(out, c)
		}
		previous = c
	}
	return out
}

func soundsAsVowel(word []byte, i int) bool {
	return isVowel(word[i]) || word[i] == 'y' && i > 0
}

func letterAt(word []byte, i int) byte {
	if i < 0 || i >= len(word) {
		return 0
	}
	return word[i]
}
