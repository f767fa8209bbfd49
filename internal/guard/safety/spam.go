package safety

import (
	"slices"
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

const numerals = "0123456789"

var (
	// servicePrefixes start Britain's freephone and premium numbers.
	servicePrefixes = []string{"0800", "0808", "0844", "0845", "0870", "0871", "0905", "0906", "0909"}
	tariffParts     = []string{"150p", "pobox", "optout", "2stop", "stop2", "gbp", "permin", "permsg", "perwk", "txt"}
	videoSizes      = []string{"240p", "360p", "480p", "720p"}
)

// isServiceLine reports whether a number has a service prefix, or eleven digits
// that are neither an Indian number with its trunk 0 nor an Indian toll-free one.
func isServiceLine(s string) bool {
	const length = 11
	if len(s) < length {
		return false
	}
	return slices.Contains(servicePrefixes, s[:4]) || len(s) == length && s[0] > '1' && strings.Trim(s, numerals) == ""
}

// isSmallPrint reports whether a token of letters and digits is a tariff, a box
// number or an opt-out, run together to save space.
func isSmallPrint(s string) bool {
	if slices.ContainsFunc(tariffParts, func(part string) bool { return strings.Contains(s, part) }) ||
		strings.HasPrefix(s, "box") && len(s) > 5 {
		return true
	}
	unit := strings.TrimLeft(s, numerals)
	if n := len(s) - len(unit); n < 2 || n > 3 || s[n-1] != '0' && s[n-1] != '5' {
		return false
	}
	return unit == "p" && !slices.Contains(videoSizes, s) || strings.HasPrefix(unit, "pp") || unit == "pmsg" || unit == "pence"
}
