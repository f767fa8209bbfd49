package grounding

import (
	"regexp"
	"slices"
	"strings"

	"sahayak/internal/nlu/lexicon"
	"sahayak/internal/nlu/text"
)

// item is a fact, a phrase of the vocabulary or any other token.
type item struct {
	text.Token // the first of its tokens, with End moved to the last
	role       role
	sense      string
	fact       *fact
}

// scanner cuts a message into items. Each of its readers either consumes tokens
// from at and returns a fact, or returns nil.
type scanner struct {
	text.Message
	*vocabulary
	at    int
	items []item
}

func scan(m text.Message) []item {
	s := scanner{Message: m, vocabulary: known(), items: make([]item, 0, len(m.Tokens))}
	s.splitUnits()
	readers := []func() *fact{s.link, s.date, s.clock, s.code, s.quantity}
	for s.at < len(s.Tokens) {
		start := s.at
		next := item{Token: s.Tokens[start]}
		for _, read := range readers {
			if next.fact = read(); next.fact != nil {
				break
			}
			s.at = start
		}
		if next.fact == nil {
			s.phrase(&next)
		}
		next.End = s.Tokens[s.at-1].End
		s.items = append(s.items, next)
	}
	markBounds(s.items)
	return s.items
}

// splitUnits parts numbers from what is glued to them: "500ml", "rs499", "5th".
func (s *scanner) splitUnits() {
	const digits = "0123456789"
	tokens := make([]text.Token, 0, len(s.Tokens))
	for _, token := range s.Tokens {
		if token.Kind != text.Mixed || len(token.Lower) != token.End-token.Start {
			tokens = append(tokens, token)
			continue
		}
		first, second := token, token
		suffix, prefix := strings.TrimLeft(token.Lower, digits), strings.TrimRight(token.Lower, digits)
		cut := len(prefix)
		switch {
		case s.tables["unit"][suffix] != "", s.tables["month"][suffix] != "", isOrdinal(suffix),
			suffix == "am", suffix == "pm", suffix == "k":
			cut, first.Kind, second.Kind = len(token.Lower)-len(suffix), text.Number, text.Word
		case isCurrency(s.tables["unit"][prefix]):
			first.Kind, second.Kind = text.Word, text.Number
		default:
			tokens = append(tokens, token)
			continue
		}
		first.Lower, first.End = token.Lower[:cut], token.Start+cut
		second.Lower, second.Start = token.Lower[cut:], first.End
		tokens = append(tokens, first, second)
	}
	s.Tokens = tokens
}

// phrase consumes the longest entry of the vocabulary, or else one token.
func (s *scanner) phrase(it *item) {
	first := it.Lower
	switch {
	case strings.HasSuffix(first, "n't") && s.entries[first] == nil:
		first = "n't"
	case it.Script == text.Devanagari && s.entries[first] == nil:
		first = string(lexicon.AppendLatin(nil, first))
	}
	start := s.at
	for _, e := range s.entries[first] {
		if s.at = start + 1; s.follows(e.words[1:]) {
			it.role, it.sense = e.role, e.sense
			s.disambiguate(it, start)
			return
		}
	}
	s.at = start + 1
	if strings.HasSuffix(it.Lower, "n't") {
		it.role = negator | verb
	} else if e := s.inflected[lexicon.IDOf(it.Lower)]; e != nil && it.Kind == text.Word {
		it.role, it.sense = e.role&^(courtesy|personal), e.sense
	}
}

// follows consumes words, which hyphens or underscores may join.
func (s *scanner) follows(words []string) bool {
	for _, word := range words {
		if s.Joined(s.at) {
			s.accept("-", "_")
		}
		if !s.accept(word) {
			return false
		}
	}
	return true
}

// disambiguate settles the words whose role depends on their neighbours.
func (s *scanner) disambiguate(it *item, start int) {
	switch {
	case it.role.has(free) && s.At(start-1) == "-" && s.Joined(start): // sugar-free
		it.role = 0
	case it.role.has(free), it.Lower == "no" && s.isFee(start+2) && !s.isFee(start+1): // no shipping fee
		it.role, it.fact = free|verb, &fact{kind: money, key: "free"}
	case it.Lower == "off" && len(s.items) > 0 && s.items[len(s.items)-1].fact != nil:
		it.role, it.sense = light, "discount"
	case it.role.has(dated):
		it.fact = &fact{kind: day, key: it.sense}
	case it.Lower == "no" && s.tables["cue"][s.At(start-1)] != "": // order no. 1042
		it.role = filler
	case it.role.has(negator) && s.at == start+1 && !s.Joined(start) && oneOf(s.At(s.at), ",", ".", "!", "") &&
		oneOf(s.At(start-1), "", ".", "!", "?"): // No, it is.
		it.role, it.sense = answer|filler, "no"
	}
}

func (s *scanner) isFee(at int) bool {
	e := s.inflected[lexicon.IDOf(s.At(at))]
	return s.At(at) == "fee" || s.At(at) == "fees" || e != nil && e.sense == "fee"
}

// accept consumes the next token if it is one of words.
func (s *scanner) accept(words ...string) bool {
	found := oneOf(s.At(s.at), words...)
	if found {
		s.at++
	}
	return found
}

func oneOf(token string, words ...string) bool { return slices.Contains(words, token) }

func (s *scanner) atNumber() bool {
	return s.at < len(s.Tokens) && s.Tokens[s.at].Kind == text.Number
}

// match consumes the tokens that an anchored pattern matches within limit bytes.
func (s *scanner) match(pattern *regexp.Regexp, limit int) []string {
	start := s.Tokens[s.at].Start
	groups := pattern.FindStringSubmatch(s.Text[start:min(start+limit, len(s.Text))])
	for groups != nil && s.at < len(s.Tokens) && s.Tokens[s.at].Start < start+len(groups[0]) {
		s.at++
	}
	return groups
}
