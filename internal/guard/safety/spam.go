package safety

import (
	"strings"

	"sahayak/internal/nlu/text"
)

// isSpam wants a sales pitch and one more signal, or a pile of hints. Someone who
// speaks as a customer is asking about an offer, not making one.
func isSpam(m text.Message, said tally) bool {
	if said[customerList] > 0 {
		return false
	}
	needed := 4
	if said[pitchList] > 0 {
		needed = 2
	}
	signals := said[pitchList] + said[hintList]
	return signals >= needed || signals == needed-1 && hasHeadlines(m)
}

// hasHeadlines reports whether some words stand out in capitals, as in an
// advertisement. A message typed wholly in capitals has none.
func hasHeadlines(m text.Message) bool {
	var loud, quiet int
	for _, token := range m.Tokens {
		if token.Kind != text.Word || token.Script != text.Latin || len(token.Lower) < 4 {
			continue
		}
		if typed := m.Text[token.Start:token.End]; typed == strings.ToUpper(typed) {
			loud++
		} else {
			quiet++
		}
	}
	return loud > 0 && quiet > loud
}
