package plain

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

var (
	// trimmings are what may surround a date: a weekday before, a time after.
	trimmings = regexp.MustCompile(`(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+|(?:t|,?\s+(?:at\s+)?)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?\s*(?:[ap]m)?\s*(?:z|utc|gmt|ist)?\s*(?:[+-]\d\d:?\d\d)?$`)
	ordinal   = regexp.MustCompile(`(?i)(\d)(?:st|nd|rd|th)\b`)
	numeric   = regexp.MustCompile(`^(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}|\d{5,})$`)
	// punctuation brings a date to the form of the layouts.
	punctuation = strings.NewReplacer("-", " ", "/", " ", ".", " ", ",", " ", "september", "sep", "sept", "sep")
)

var (
	numericLayouts = []string{"2006 1 2", "2 1 2006", "1 2 2006", "2 1 06", "1 2 06", "06 1 2", "20060102"}
	namedLayouts   = []string{
		"2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2006 Jan 2", "2006 January 2",
	}
	// shortYear is how Excel shows a date. With other punctuation, as in
	// "Jan 5-10", the last number need not be a year.
	shortYear = "2-Jan-06"

	errNoDate = errors.New("is not a date; write it as YYYY-MM-DD")
)

// Date returns a date as YYYY-MM-DD, and any other text as it is. Numbers that
// could be two dates, or none, are returned as they are with an error that says
// so.
func Date(s string) (string, error) {
	if _, err := time.Parse(time.DateOnly, s); err == nil || !strings.ContainsAny(s, "0123456789") {
		return s, nil
	}
	bare := ordinal.ReplaceAllString(trimmings.ReplaceAllString(s, ""), "$1")
	if date, err := time.Parse(shortYear, bare); err == nil {
		return date.Format(time.DateOnly), nil
	}
	layouts, isNumeric := namedLayouts, numeric.MatchString(bare)
	if isNumeric {
		layouts = numericLayouts
	}
	words := strings.Join(strings.Fields(punctuation.Replace(strings.ToLower(bare))), " ")
	var readings []string
	for _, layout := range layouts {
		if date, err := time.Parse(layout, words); err == nil && !slices.Contains(readings, date.Format(time.DateOnly)) {
			readings = append(readings, date.Format(time.DateOnly))
		}
	}
	switch {
	case len(readings) == 1:
		return readings[0], nil
	case len(readings) > 1:
		return s, fmt.Errorf("could be %s; write it as YYYY-MM-DD", strings.Join(readings, " or "))
	case isNumeric:
		return s, errNoDate
	}
	return s, nil
}
