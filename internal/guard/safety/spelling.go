package safety

import (
	"slices"
	"strings"

	"sahayak/internal/nlu/text"
)

// The bounds of a disguised swear word. Shorter ones would catch "A55", a phone.
const (
	shortestSwear = 4
	longestSwear  = 16
)

// plain drops the marks that people type or leave out at will: apostrophes, the
// nukta, and the difference between the two nasal signs.
func plain(s string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '\'', '\u093c':
			return -1
		case '\u0901':
			return '\u0902'
		}
		return r
	}, s)
}

// respell finds a word that was typed with marks or stretched: "you're", "fuuuck".
func (b *phrasebook) respell(s string) word {
	marked, stretched := false, false
	for i := range len(s) {
		marked = marked || s[i] == '\'' || s[i] >= 0x80
		stretched = stretched || i >= 2 && s[i] == s[i-1] && s[i] == s[i-2]
	}
	if marked {
		s = plain(s)
	}
	if stretched {
		if id := b.id(squeeze(s, 2)); id != unknown {
			return id
		}
		return b.id(squeeze(s, 1))
	}
	if marked {
		return b.id(s)
	}
	return unknown
}

// squeeze shortens each run of three or more equal bytes to the given length.
func squeeze(s string, length int) string {
	out := make([]byte, 0, len(s))
	for start, end := 0, 0; start < len(s); start = end {
		for end < len(s) && s[end] == s[start] {
			end++
		}
		if end-start > 2 {
			start = end - length
		}
		out = append(out, s[start:end]...)
	}
	return string(out)
}

// unleet finds a swear word in which digits and symbols stand for the letters
// they resemble ("ch00tiya", "$hit"), or stars for any letter ("f**k").
func (b *phrasebook) unleet(s string) word {
	const signs, letters = "013457@$!#", "oieastasi*"
	if len(s) < shortestSwear || len(s) > longestSwear {
		return unknown
	}
	var buffer [longestSwear]byte
	typed := append(buffer[:0], s...)
	digits := 0
	for i, c := range typed {
		if c >= '0' && c <= '9' {
			digits++
		}
		if at := strings.IndexByte(signs, c); at >= 0 {
			typed[i] = letters[at]
		}
	}
	if digits*2 >= len(s) || typed[0] == '*' {
		return unknown // an id, or emphasis
	}
	at := slices.IndexFunc(b.swears[typed[0]], func(swear string) bool { return fitsStars(typed, swear) })
	if at < 0 {
		return unknown
	}
	return b.id(b.swears[typed[0]][at])
}

func fitsStars(typed []byte, swear string) bool {
	if len(typed) != len(swear) {
		return false
	}
	for i, c := range typed {
		if c != '*' && c != swear[i] {
			return false
		}
	}
	return true
}

// disguised finds a swear word that is spread over several tokens from i on,
// and returns it with its last token.
func (b *phrasebook) disguised(m text.Message, i int) (swear word, last int) {
	if i+1 == len(m.Tokens) {
		return unknown, i
	}
	if m.Joined(i+1) && (isDisguise(m.At(i)) || isDisguise(m.At(i+1))) && (!m.Joined(i) || !isPart(m, i-1)) {
		for last = i; last < i+longestSwear && m.Joined(last+1) && isPart(m, last+1); {
			last++
		}
		for last > i && m.At(last) == "!" {
			last--
		}
		// A lone star after a word marks a correction or a footnote: "pant*".
		if last == i || last == i+1 && m.At(last) == "*" {
			return unknown, i
		}
		return b.unleet(strings.ToLower(m.Text[m.Tokens[i].Start:m.Tokens[last].End])), last
	}
	if isLetter(m.At(i)) {
		return b.spelledOut(m, i)
	}
	return unknown, i
}

// spelledOut finds "f u c k" and "f.u.c.k".
func (b *phrasebook) spelledOut(m text.Message, i int) (swear word, last int) {
	var buffer [longestSwear]byte
	letters := buffer[:0]
	for at := i; isLetter(m.At(at)) && len(letters) < longestSwear; at++ {
		letters = append(letters, m.At(at)[0])
		if len(letters) >= shortestSwear && slices.Contains(b.swears[letters[0]], string(letters)) {
			swear, last = b.id(string(letters)), at
		}
		if next := m.At(at + 1); next == "." || next == "-" || next == "_" {
			at++
		}
	}
	return swear, last
}

func isPart(m text.Message, i int) bool {
	return m.Tokens[i].Kind != text.Symbol || isDisguise(m.At(i))
}

func isDisguise(s string) bool { return s == "*" || s == "@" || s == "$" || s == "!" || s == "#" }

func isLetter(s string) bool { return len(s) == 1 && s[0] >= 'a' && s[0] <= 'z' }
