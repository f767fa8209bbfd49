package grounding

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	isoDate     = regexp.MustCompile(`^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:T(\d\d):(\d\d)[\d:.]*(?:Z|[+-]\d\d:?\d\d)?|\b)`)
	numericDate = regexp.MustCompile(`^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)\b`)
	clockTime   = regexp.MustCompile(`^(?i)(\d\d?)(?:[:.](\d\d)(?::\d\d)?)? ?(?:([ap])(?:m\b|\.m\b))?`)
)

// date reads a day of the year. Numeric dates have the day first, as in India,
// unless that cannot be.
func (s *scanner) date() *fact {
	if s.atNumber() && s.Joined(s.at+1) && s.Joined(s.at+2) {
		if m := s.match(isoDate, 48); m != nil {
			f := dateFact(atoi(m[1]), atoi(m[2]), atoi(m[3]))
			if f != nil && m[4] != "" {
				f.implies = append(f.implies, clockKey(atoi(m[4]), atoi(m[5])))
			}
			return f
		}
		if m := s.match(numericDate, 12); m != nil {
			first, second, year := atoi(m[1]), atoi(m[2]), atoi(m[3])
			if year < 100 {
				year += 2000
			}
			if second > 12 {
				first, second = second, first
			}
			return dateFact(year, second, first)
		}
	}
	return s.namedDate()
}

// namedDate reads "5th of March", "March 5, 2026" or "March 2026".
func (s *scanner) namedDate() *fact {
	dayOfMonth := s.dayOfMonth()
	if dayOfMonth > 0 {
		s.accept("of", "-")
	}
	name := s.At(s.at)
	month := atoi(s.tables["month"][name])
	if month == 0 {
		return nil
	}
	s.at++
	if dayOfMonth == 0 {
		dayOfMonth = s.dayOfMonth()
	}
	end, year := s.at, 0
	if s.accept(",", "-"); s.atNumber() && len(s.At(s.at)) == 4 {
		year, end = atoi(s.At(s.at)), s.at+1
	}
	s.at = end
	if dayOfMonth == 0 && year == 0 && (len(name) <= 3 || name == "march") { // also verbs and names
		return nil
	}
	return dateFact(year, month, dayOfMonth)
}

func (s *scanner) dayOfMonth() int {
	if !s.atNumber() || len(s.At(s.at)) > 2 {
		return 0
	}
	s.at++
	value := atoi(s.At(s.at - 1))
	if isOrdinal(s.At(s.at)) {
		s.at++
	}
	return value
}

// dateFact returns a date, in which 0 stands for a part that was not given.
func dateFact(year, month, dayOfMonth int) *fact {
	if month < 1 || month > 12 || dayOfMonth > 31 {
		return nil
	}
	key := func(year, dayOfMonth int) string { return fmt.Sprintf("%d/%d/%d", year, month, dayOfMonth) }
	f := &fact{kind: day, key: key(year, dayOfMonth), implies: []string{key(0, dayOfMonth), key(year, 0), key(0, 0)}}
	for _, part := range []int{year, dayOfMonth} {
		if part > 0 {
			f.implies = append(f.implies, strconv.Itoa(part))
		}
	}
	if year > 0 && dayOfMonth > 0 {
		weekday := time.Date(year, time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC).Weekday()
		f.implies = append(f.implies, strings.ToLower(weekday.String()))
	}
	return f
}

// clock reads "6 pm", "6.30pm" or "18:30".
func (s *scanner) clock() *fact {
	if next := s.At(s.at + 1); !s.atNumber() || len(s.At(s.at)) > 2 || !oneOf(next, ":", ".", "am", "pm") {
		return nil
	}
	m := s.match(clockTime, 16)
	hours, half := atoi(m[1]), strings.ToLower(m[3])
	switch {
	case half == "a":
		hours %= 12
	case half == "p":
		hours = hours%12 + 12
	case !strings.Contains(m[0], ":"):
		return nil
	}
	f := &fact{kind: hour, key: clockKey(hours, atoi(m[2]))}
	if atoi(m[2]) == 0 { // "6 baje"
		onDial := strconv.Itoa((hours+11)%12 + 1)
		f.implies, f.accepts = []string{onDial}, []string{unitless(onDial)}
	}
	return f
}

func clockKey(hours, minutes int) string { return fmt.Sprintf("%d:%02d", hours, minutes) }

func isOrdinal(suffix string) bool {
	return oneOf(suffix, "st", "nd", "rd", "th")
}

// atoi returns 0 for what is not a number.
func atoi(digits string) int {
	if digits == "" {
		return 0
	}
	value, _ := strconv.Atoi(digits)
	return value
}
