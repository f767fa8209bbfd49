package grounding

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

// decimal allows Western and Indian grouping: 123,456 and 1,23,456.
var decimal = regexp.MustCompile(`^(?:\d{1,3}(?:,\d{2,3})*,\d{3}\b|\d+)(?:\.\d+)?`)

// quantity reads a number or a range with its unit: "Rs. 1,299", "five to seven
// business days", "10%".
func (s *scanner) quantity() *fact {
	start := s.at
	unit := s.currency()
	low, certain, ok := s.value()
	if !ok {
		return nil
	}
	high, end := low, s.at
	if s.accept("-", "–", "to", "se", "से") || s.At(start-1) == "between" && s.accept("and") {
		s.currency()
		if value, sure, ok := s.value(); ok && value > low && (sure || s.hasUnit()) {
			high, end = value, s.at
		}
	}
	s.at = end
	if unit == "" {
		unit = s.unit()
	}
	switch article := s.At(start) == "a" || s.At(start) == "an"; {
	case !certain && unit == "", article && !certain && !s.measures(start, unit):
		return nil
	case unit == "" && isOrdinal(s.At(s.at)) && s.Joined(s.at):
		s.at++
	case unit == "":
		unit = s.labelUnit(start)
	}
	return quantityFact(low, high, unit)
}

// measures tells "within a week" from "7 days a week" and "just a minute".
func (s *scanner) measures(article int, unit string) bool {
	afterFact := len(s.items) > 0 && s.items[len(s.items)-1].fact != nil
	return strings.HasPrefix(unit, "time") && unit != "time minute 1" && !afterFact && s.At(article-1) != "half"
}

// value reads digits or number words. It is not certain of words like "do".
func (s *scanner) value() (value float64, certain, ok bool) {
	word := s.At(s.at)
	switch spelt := cmp.Or(s.tables["number"][word], s.tables["count"][word]); {
	case s.atNumber() && !s.Joined(s.at+1):
		value, _ = strconv.ParseFloat(word, 64)
		s.at++
	case s.atNumber():
		value, _ = strconv.ParseFloat(strings.ReplaceAll(s.match(decimal, 32)[0], ",", ""), 64)
	case spelt != "":
		value = s.smallNumber()
	default:
		return 0, false, false
	}
	certain = s.tables["count"][word] == ""
	// "two thousand five hundred and fifty": each scale is smaller than the last.
	total := 0.0
	for last := 1 << 30; ; {
		scale := atoi(s.tables["scale"][s.At(s.at)])
		if scale == 0 || scale >= last {
			return total + value, certain, true
		}
		s.at++
		total, certain, last = total+value*float64(scale), true, scale
		if s.At(s.at) == "and" && s.tables["number"][s.At(s.at+1)] != "" {
			s.at++
		}
		if value = 0; s.tables["number"][s.At(s.at)] != "" || s.tables["scale"][s.At(s.at+1)] != "" {
			value = s.smallNumber()
		}
	}
}

// smallNumber reads the words of a number below a hundred.
func (s *scanner) smallNumber() float64 {
	spelt := cmp.Or(s.tables["number"][s.At(s.at)], s.tables["count"][s.At(s.at)])
	if spelt == "" {
		return 0
	}
	s.at++
	value, end := atoi(spelt), s.at
	s.accept("-")
	ones := atoi(s.tables["number"][s.At(s.at)])
	if s.At(s.at) == "one" {
		ones = 1
	}
	if value >= 20 && ones > 0 && ones < 10 {
		value, end = value+ones, s.at+1
	}
	s.at = end
	return float64(value)
}

func (s *scanner) currency() string {
	unit := s.tables["unit"][s.At(s.at)]
	if !isCurrency(unit) {
		return ""
	}
	s.at++
	s.accept(".")
	return unit
}

func isCurrency(unit string) bool { return strings.HasPrefix(unit, string(money)) }

// unit reads a unit of one or two words, also after a hyphen: "7-day".
func (s *scanner) unit() string {
	start := s.at
	s.accept("-")
	for words, name := range []string{s.At(s.at) + " " + s.At(s.at+1), s.At(s.at)} {
		if unit := s.tables["unit"][name]; unit != "" {
			s.at += 2 - words
			return unit
		}
	}
	s.at = start
	return ""
}

func (s *scanner) hasUnit() bool {
	ahead := *s
	return ahead.unit() != ""
}

// labelUnit returns the unit that a field's name ends in: "window days: 7".
func (s *scanner) labelUnit(value int) string {
	if s.At(value-1) != ":" {
		return ""
	}
	return s.tables["unit"][s.At(value-2)]
}

func quantityFact(low, high float64, unit string) *fact {
	span := func(factor float64) string {
		if low == high {
			return digitsOf(low * factor)
		}
		return digitsOf(low*factor) + "-" + digitsOf(high*factor)
	}
	written := span(1)
	if unit == "" {
		return &fact{kind: number, key: written, implies: []string{unitless(written), digitsOf(low), digitsOf(high)}}
	}
	parts := strings.Fields(unit)
	base, factor := parts[1], float64(atoi(parts[2]))
	f := &fact{kind: kind(parts[0]), key: span(factor) + " " + base, implies: []string{written}}
	bases := []string{base}
	if base == "working" { // "5 working days" may be shortened to "5 days"
		bases = append(bases, "minute")
	}
	for _, base := range bases {
		f.implies = append(f.implies, span(factor)+" "+base, upTo(digitsOf(high*factor)+" "+base))
	}
	switch {
	case f.kind == money && high == 0:
		f.key = "free"
	case f.kind == "count":
		f.accepts = []string{unitless(written)}
	case f.kind != money:
		f.accepts = []string{fieldValue(written)}
	}
	return f
}

// digitsOf rounds away the error of converting units.
func digitsOf(value float64) string { return strconv.FormatFloat(value, 'g', 15, 64) }

// unitless is the key of a number that has no unit in the evidence. fieldValue is
// that of such a number in a tool's field, where any unit may be meant.
func unitless(digits string) string   { return digits + " ?" }
func fieldValue(digits string) string { return digits + " field" }
