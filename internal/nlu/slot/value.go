package slot

import (
	"slices"
	"strconv"
	"strings"

	"sahayak/internal/nlu/text"
)

var ordinals = []*class{mustClass("first"), mustClass("second"), mustClass("third"), mustClass("fourth")}

// Pick returns the index that a reply such as "2" or "pehla wala" chooses.
func Pick(m text.Message) (index int, picked bool) {
	for i := 0; i < len(m.Tokens); {
		if at := slices.IndexFunc(ordinals, func(c *class) bool { return c.at(m, i) > 0 }); at >= 0 && !picked {
			index, picked = at, true
			i++
			continue
		}
		length := max(idleAt(m, i, nil), answers[Yes].at(m, i))
		if length == 0 {
			return 0, false
		}
		i += length
	}
	return index, picked
}

// Choice returns the one choice that m names, or "". A choice that is negated
// does not count, nor one within a longer: "large" in "extra large".
func Choice(m text.Message, choices []string) string {
	phrases := make([]class, len(choices))
	for i, choice := range choices {
		phrases[i].add(choice)
	}
	var named string
	for i := 0; i < len(m.Tokens); {
		longest, length := "", 0
		for at, phrase := range phrases {
			if n := phrase.at(m, i); n > length {
				longest, length = choices[at], n
			}
		}
		if length > 0 && longest != named && !denied(m, i, i+length) {
			if named != "" {
				return ""
			}
			named = longest
		}
		i += max(length, 1)
	}
	return named
}

// Amount returns the one number in s, without currency or grouping, or "".
func Amount(s string) string {
	var numbers []string
	for field := range strings.FieldsFuncSeq(s, func(r rune) bool { return !strings.ContainsRune("0123456789.,", r) }) {
		if field = strings.Trim(strings.ReplaceAll(field, ",", ""), "."); field != "" {
			numbers = append(numbers, field)
		}
	}
	if len(numbers) != 1 {
		return ""
	}
	if _, err := strconv.ParseFloat(numbers[0], 64); err != nil {
		return ""
	}
	return numbers[0]
}
