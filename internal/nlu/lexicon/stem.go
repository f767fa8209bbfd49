package lexicon

// hindiEndings are the verb endings that no English word is likely to have.
var hindiEndings = [...]string{"enge", "unga", "ungi", "ega", "egi", "oge", "ogi", "iye"}

// Stem removes the English or Hindi inflection of a lower-case word in Latin
// letters: "shipping" becomes "ship", "milega" "mil". It reuses word's memory.
func Stem(word []byte) []byte {
	word = singular(word)
	switch n := len(word); {
	case n < 4:
		return word
	case n > 4 && endsIn(word, "ied"):
		return append(word[:n-3], 'y')
	case endsIn(word, "ing"):
		return verb(word, n-3)
	case endsIn(word, "ed") && !endsIn(word, "eed"):
		return verb(word, n-2)
	case n > 5 && isParticiple(word[n-3:]):
		return word[:n-2]
	}
	for _, ending := range hindiEndings {
		if stem := len(word) - len(ending); stem >= 3 && endsIn(word, ending) {
			return word[:stem]
		}
	}
	return word
}

func singular(word []byte) []byte {
	switch n := len(word); {
	case n < 4 || word[n-1] != 's':
		return word
	case word[n-2] == '\'':
		return word[:n-2]
	case n > 4 && endsIn(word, "ies"):
		return append(word[:n-3], 'y')
	case endsIn(word, "sses"), endsIn(word, "xes"), endsIn(word, "hes"):
		return word[:n-2]
	case word[n-2] == 's' || isVowel(word[n-2]) && word[n-2] != 'e': // address, status, wapas
		return word
	default:
		return word[:n-1]
	}
}

// verb cuts an English ending off at n and repairs the spelling that it changed.
func verb(word []byte, n int) []byte {
	stem := word[:n]
	vowels := 0
	for _, c := range stem {
		if isVowel(c) || c == 'y' {
			vowels++
		}
	}
	if n < 2 || vowels == 0 { // ring, string
		return word
	}
	switch last := stem[n-1]; {
	case isVowel(last) || last == 'y' || last == 'w' || last == 'x':
	case last == stem[n-2] && n > 3 && last != 'l' && last != 's': // shipped
		return stem[:n-1]
	case vowels == 1 && isVowel(stem[n-2]): // noted, using
		return append(stem, 'e')
	}
	return stem
}

// isParticiple reports whether three letters are a consonant and the ending of
// a Hindi infinitive or participle, as in "badalna" and "bhejte".
func isParticiple(end []byte) bool {
	return !isVowel(end[0]) && (end[1] == 'n' || end[1] == 't') && (end[2] == 'a' || end[2] == 'e' || end[2] == 'i')
}

func isVowel(c byte) bool {
	return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u'
}

func endsIn(word []byte, ending string) bool {
	return len(word) >= len(ending) && string(word[len(word)-len(ending):]) == ending
}
