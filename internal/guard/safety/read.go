package safety

import (
	"sahayak/internal/guard/pii"
	"sahayak/internal/nlu/text"
)

// Tokens that phrases know by their class, not their spelling.
const (
	unknown word = iota
	stop         // the edge of a clause
	number
	shortcode // the number of a premium SMS service
	phone
	service    // a freephone or premium line
	pounds     // the sign £
	money      // any other currency sign
	smallPrint // a tariff or a box number run together: "150ppm", "pobox84"
)

var placeholders = [...]string{
	"<unknown>", "<stop>", "<number>", "<shortcode>", "<phone>", "<service>", "<pounds>", "<money>", "<smallprint>",
}

// read appends the words of m to words. Personal data and ids lose their
// spelling, so that a password is never a swear word, nor an order number spam.
func (b *phrasebook) read(words []word, m text.Message, personal []pii.Span) []word {
	words = append(words, stop)
	for i := 0; i < len(m.Tokens); i++ {
		token := &m.Tokens[i]
		if token.Start > 0 && m.Text[token.Start-1] == '\n' {
			words = append(words, stop)
		}
		if len(personal) > 0 && token.End > personal[0].Start {
			for i+1 < len(m.Tokens) && m.Tokens[i+1].Start < personal[0].End {
				i++
			}
			words, personal = append(words, personalClass(m, personal[0])), personal[1:]
			continue
		}
		if swear, last := b.disguised(m, i); swear != unknown {
			words, i = append(words, swear), last
		} else if token.Kind != text.Symbol {
			words = append(words, b.lookUp(m, i))
		} else if class := symbolClass(m, i); class != unknown {
			words = append(words, class)
		}
	}
	return append(words, stop)
}

func personalClass(m text.Message, span pii.Span) word {
	switch {
	case span.Kind != pii.Phone:
		return unknown
	case isServiceLine(m.Text[span.Start:span.End]):
		return service
	}
	return phone
}

// symbolClass returns unknown for the symbols that phrases read straight through.
func symbolClass(m text.Message, i int) word {
	switch m.At(i) {
	case ".", ",":
		if m.Joined(i) && m.Joined(i+1) && (m.At(i) == "." || m.Tokens[i+1].Kind == text.Number) {
			return unknown // "bit.ly", "1,000"
		}
		return stop
	case "!", "?", ";", "।":
		return stop
	case "£":
		return pounds
	case "₹", "$", "€":
		return money
	}
	return unknown
}

func (b *phrasebook) lookUp(m text.Message, i int) word {
	token := &m.Tokens[i]
	if token.Kind == text.Number {
		switch n := len(token.Lower); {
		case m.At(i-1) == "#", m.At(i-1) == "-" && m.Joined(i) && m.Joined(i-1) && n > 3:
			return unknown // an id
		case n == 5, n == 4 && token.Lower[0] == '8':
			return shortcode
		case isServiceLine(token.Lower):
			return service
		}
	}
	if id, known := b.ids.Get(token.Hash); known {
		return id
	}
	switch token.Kind {
	case text.Number:
		return number
	case text.Mixed:
		if isSmallPrint(token.Lower) {
			return smallPrint
		}
		return b.unleet(token.Lower)
	}
	return b.respell(token.Lower)
}
