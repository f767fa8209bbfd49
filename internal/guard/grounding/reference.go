package grounding

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"sahayak/internal/nlu/text"
)

var linkPattern = regexp.MustCompile(`^(?:[\w.+-]+@[\w-]+(?:\.[\w-]+)*` +
	`|(?:(?i:https?://|www\.)[\w.:-]*\w|(?:[\w-]+\.)+(?:com|in|org|net|co|io|app|shop|store|me|ly|info|xyz|example|test)\b(?:\.[a-z]{2,})*)` +
	`(?:[/?#](?:[^\s<>"'()\[\]]*[^\s<>"'()\[\].,;:!?*।])?)?)`)

// link reads a web or e-mail address.
func (s *scanner) link() *fact {
	const maxLink = 2048
	goesOn := s.Joined(s.at+1) && s.Joined(s.at+2) && oneOf(s.At(s.at+1), ".", ":", "@", "-", "_", "+")
	if midWord := s.Joined(s.at) && oneOf(s.At(s.at-1), ".", "-", "_", "+"); midWord || !goesOn || s.Tokens[s.at].Kind == text.Symbol {
		return nil
	}
	found := s.match(linkPattern, maxLink)
	if found == nil {
		return nil
	}
	link := found[0]
	if scheme, rest, ok := strings.Cut(link, "://"); ok && len(scheme) <= len("https") {
		link = rest
	}
	host, path, _ := strings.Cut(strings.TrimRight(link, "/?"), "/")
	host = strings.TrimPrefix(strings.ToLower(host), "www.")
	return &fact{kind: address, key: host + "/" + path, implies: []string{host + "/"}}
}

// longNumber matches phone and order numbers that are written in groups.
var longNumber = regexp.MustCompile(`^(?:(?:91[ -]?|0)?\d{5} \d{5}|(?:91[ -])?\d{3,4} \d{3} \d{3,4}|91 \d{10}|\d+(?:-\d+)*)\b`)

// code reads an id such as ORD-1042, a number that a word marks as an id, or a
// number too long to be a quantity.
func (s *scanner) code() *fact {
	if !s.atNumber() {
		return s.lettered()
	}
	family := s.cue()
	if family == "" && len(s.At(s.at)) < 9 && len(s.At(s.at+1)) < 3 && s.At(s.at+1) != "-" {
		return nil
	}
	found := s.match(longNumber, 64)
	if found == nil {
		return nil
	}
	digits := keep(found[0], unicode.IsDigit)
	if len(digits) == 12 && strings.HasPrefix(digits, "91") || len(digits) == 11 && digits[0] == '0' {
		digits = digits[len(digits)-10:]
	}
	switch isQuantity := s.unit() != "" || s.Joined(s.at) && s.Joined(s.at+1) && oneOf(s.At(s.at), ".", ","); {
	case family != "" && len(digits) >= 3 && !isQuantity:
		return &fact{kind: id, key: digits, family: family, serial: digits}
	case len(digits) >= 9 && !isQuantity:
		return &fact{kind: number, key: digits}
	}
	return nil
}

// cue returns the family of ids that the words before a number announce.
func (s *scanner) cue() string {
	labelled := false
	for at := s.at - 1; at >= max(0, s.at-5); at-- {
		word := s.At(at)
		_, isLabel := s.tables["label"][word]
		switch family := s.tables["cue"][word]; {
		case family != "" && (labelled || s.At(at+1) != "." && s.At(at+1) != "is"):
			return family
		case isLabel:
			labelled = true
			continue
		}
		if !oneOf(word, ":", ".", "_", "is") {
			break
		}
	}
	if s.At(s.at-1) == "#" || s.At(s.at-1) == ":" && s.At(s.at-2) == "id" {
		return "ord"
	}
	return ""
}

// lettered reads a run of letters and digits, with hyphens inside it.
func (s *scanner) lettered() *fact {
	const maxTokens = 15
	first, start := s.Tokens[s.at], s.at
	if first.Script != text.Latin || s.tables["unit"][first.Lower] != "" || s.tables["month"][first.Lower] != "" {
		return nil
	}
	hasDigit := first.Kind == text.Mixed
	for s.at++; s.at-start < maxTokens && s.Joined(s.at) && s.Joined(s.at+1); s.at += 2 {
		if glue, part := s.At(s.at), s.Tokens[s.at+1]; glue != "-" && glue != "_" || part.Kind == text.Symbol {
			break
		}
		hasDigit = hasDigit || s.Tokens[s.at+1].Kind != text.Word
		if s.Joined(s.at+2) && s.Tokens[s.at+2].Kind != text.Symbol { // parted by splitUnits
			s.at++
		}
	}
	if !hasDigit {
		return nil
	}
	key := keep(strings.ToLower(s.Text[first.Start:s.Tokens[s.at-1].End]), func(r rune) bool { return r != '-' && r != '_' })
	serial := strings.TrimLeftFunc(key, unicode.IsLetter)
	family := cmp.Or(strings.TrimSuffix(key, serial), "code")
	return &fact{kind: id, key: key, implies: []string{serial}, family: family, serial: serial}
}

func keep(s string, wanted func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		if wanted(r) {
			return r
		}
		return -1
	}, s)
}
