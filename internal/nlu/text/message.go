// Package text turns what a customer typed into the one analysed message that
// language, intent, FAQ, slot and safety code all read.
package text

import (
	"hash/maphash"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Kind is the class of a token.
type Kind uint8

// A token is a run of letters, marks and digits, or any other single rune.
const (
	Word   Kind = iota // letters and marks, with inner apostrophes: "don't", "कहाँ"
	Number             // ASCII digits alone: "1042"
	Mixed              // letters and digits together: "b42", "500ml"
	Symbol             // punctuation, a currency sign or an emoji
)

// Script is the writing system of a token's letters.
type Script uint8

// Numbers and symbols have NoScript. A token that mixes scripts has the last of
// them in this list.
const (
	NoScript Script = iota
	Latin
	Devanagari
	OtherScript
)

// Token is one unit of a Message.
type Token struct {
	Lower      string // the token in lower case
	Hash       uint64 // of Lower, so that each table need not hash it again
	Start, End int    // byte offsets into Message.Text
	Kind       Kind
	Script     Script
}

// Message is sanitized text and its tokens. It is never changed once built.
type Message struct {
	Text   string
	Tokens []Token
}

// Analyze sanitizes and tokenizes raw.
func Analyze(raw string) Message {
	s := Sanitize(raw)
	tokens := make([]Token, 0, strings.Count(s, " ")+4)
	for at := 0; at < len(s); {
		if s[at] == ' ' || s[at] == '\n' {
			at++
			continue
		}
		token := scanToken(s, at)
		token.Lower = lower(s[at:token.End])
		token.Hash = Hash(token.Lower)
		tokens = append(tokens, token)
		at = token.End
	}
	return Message{Text: s, Tokens: tokens}
}

var seed = maphash.MakeSeed()

// Hash returns the [Token.Hash] of a word in lower case. It holds within one process.
func Hash(word string) uint64 { return maphash.String(seed, word) }

// lower spares Devanagari, which has no case, the search for each letter's.
func lower(s string) string {
	for _, r := range s {
		if r >= 'A' && r <= 'Z' || r >= utf8.RuneSelf && !isDevanagari(r) {
			return strings.ToLower(s)
		}
	}
	return s
}

// Slice returns tokens from up to, but not including, to as a message of their own.
func (m Message) Slice(from, to int) Message {
	if from >= to {
		return Message{}
	}
	offset := m.Tokens[from].Start
	tokens := make([]Token, to-from)
	for i, token := range m.Tokens[from:to] {
		token.Start -= offset
		token.End -= offset
		tokens[i] = token
	}
	return Message{Text: m.Text[offset:m.Tokens[to-1].End], Tokens: tokens}
}

// Joined reports whether token i follows the one before it with no space between.
func (m Message) Joined(i int) bool {
	return i > 0 && i < len(m.Tokens) && m.Tokens[i-1].End == m.Tokens[i].Start
}

// At returns the lower-case form of token i, or "" beyond either end.
func (m Message) At(i int) string {
	if i < 0 || i >= len(m.Tokens) {
		return ""
	}
	return m.Tokens[i].Lower
}

// Words counts the tokens that are words.
func (m Message) Words() int {
	count := 0
	for _, token := range m.Tokens {
		if token.Kind == Word {
			count++
		}
	}
	return count
}

func scanToken(s string, start int) Token {
	token := Token{Start: start, End: start}
	hasDigit := false
	for token.End < len(s) {
		r, size := utf8.DecodeRuneInString(s[token.End:])
		switch script := scriptOf(r); {
		case script != NoScript:
			token.Script = max(token.Script, script)
		case r >= '0' && r <= '9':
			hasDigit = true
		case token.Script != NoScript && continuesWord(r, s[token.End+size:]):
		case token.End == start:
			return Token{Start: start, End: start + size, Kind: Symbol}
		default:
			return token.classified(hasDigit)
		}
		token.End += size
	}
	return token.classified(hasDigit)
}

func (t Token) classified(hasDigit bool) Token {
	switch {
	case t.Script == NoScript:
		t.Kind = Number
	case hasDigit:
		t.Kind = Mixed
	}
	return t
}

// continuesWord reports whether r, which is no letter, still belongs to the
// word before it: a combining mark, or an apostrophe before a Latin letter.
func continuesWord(r rune, rest string) bool {
	if r == '\'' {
		next, _ := utf8.DecodeRuneInString(rest)
		return scriptOf(next) == Latin
	}
	return r >= utf8.RuneSelf && unicode.IsMark(r)
}

func scriptOf(r rune) Script {
	switch {
	case r >= 'a' && r <= 'z', r >= 'A' && r <= 'Z':
		return Latin
	case r < utf8.RuneSelf:
		return NoScript
	case isDevanagari(r):
		return Devanagari
	case !unicode.IsLetter(r):
		return NoScript
	case unicode.Is(unicode.Latin, r):
		return Latin
	}
	return OtherScript
}

// isDevanagari covers letters and vowel signs, but not dandas or digits.
func isDevanagari(r rune) bool {
	return r >= 0x0900 && r <= 0x0963 || r >= 0x0971 && r <= 0x097F
}
