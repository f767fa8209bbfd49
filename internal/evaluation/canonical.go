package evaluation

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

func validJSON(_ *Evaluator, output string) verdict {
	if !json.Valid([]byte(output)) {
		return notJSON("output", output)
	}
	return passed
}

func requiredKeys(e *Evaluator, output string) verdict {
	value, _ := parse(output)
	object, ok := value.(map[string]any)
	if !ok {
		return failed("the output is not a JSON object: %s", excerpt(output))
	}
	for _, key := range e.Keys {
		if _, ok := object[key]; !ok {
			return failed("the key %s is missing", excerpt(key))
		}
	}
	return passed
}

func canonicalMatch(_ *Evaluator, output, reference string) verdict {
	return compareJSON(output, reference, func(got, want any) verdict {
		if canonical(got) != canonical(want) {
			return failed("got %s, want %s", excerpt(output), excerpt(reference))
		}
		return passed
	})
}

// compareJSON fails a case unless both texts are JSON.
func compareJSON(output, reference string, compare func(got, want any) verdict) verdict {
	got, ok := parse(output)
	if !ok {
		return notJSON("output", output)
	}
	want, ok := parse(reference)
	if !ok {
		return notJSON("reference", reference)
	}
	return compare(got, want)
}

func notJSON(name, text string) verdict { return failed("the %s is not JSON: %s", name, excerpt(text)) }

// parse keeps numbers as they are written.
func parse(text string) (value any, ok bool) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&value) != nil || strings.Trim(text[decoder.InputOffset():], " \t\r\n") != "" {
		return nil, false
	}
	return value, true
}

// canonical returns a text that two parsed values share only if they are equal.
func canonical(value any) string { return string(appendCanonical(nil, value)) }

func appendCanonical(out []byte, value any) []byte {
	switch value := value.(type) {
	case map[string]any:
		out = append(out, '{')
		for _, key := range slices.Sorted(maps.Keys(value)) {
			out = append(appendCanonical(appendCanonical(out, key), value[key]), ',')
		}
		return append(out, '}')
	case []any:
		out = append(out, '[')
		for _, item := range value {
			out = append(appendCanonical(out, item), ',')
		}
		return append(out, ']')
	case string:
		return append(append(strconv.AppendInt(out, int64(len(value)), 10), '"'), value...)
	case json.Number:
		return appendNumber(out, string(value))
	}
	return fmt.Append(out, value)
}

// appendNumber writes a number as its significant digits and a power of ten, so
// that 49, 49.0 and 4.9e1 are one, and no digit of a long number is lost.
func appendNumber(out []byte, written string) []byte {
	mantissa, exponent, hasExponent := strings.Cut(strings.ToLower(written), "e")
	mantissa, negative := strings.CutPrefix(mantissa, "-")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	significant := strings.TrimRight(digits, "0")
	if significant == "" {
		return append(out, '0')
	}
	power := int64(len(digits) - len(significant) - len(fraction))
	if hasExponent {
		shift, err := strconv.ParseInt(exponent, 10, 62)
		if err != nil {
			return append(out, written...)
		}
		power += shift
	}
	if negative {
		out = append(out, '-')
	}
	return strconv.AppendInt(append(append(out, significant...), 'e'), power, 10)
}
