package evaluation

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"sahayak/internal/fault"
)

// Place is the way to a value of a suite, by keys and indexes.
type Place []any

// In returns a place within p.
func (p Place) In(steps ...any) Place { return slices.Concat(p, steps) }

// String writes a place as cases[3].trajectory[0].
func (p Place) String() string {
	var path strings.Builder
	for _, step := range p {
		if index, ok := step.(int); ok {
			fmt.Fprintf(&path, "[%d]", index)
		} else {
			fmt.Fprintf(&path, ".%.80s", printable(fmt.Sprint(step)))
		}
	}
	return cmp.Or(strings.TrimPrefix(path.String(), "."), "suite")
}

// Fault returns an error that names a place and its line. A value that is
// missing has the line of what should hold it.
func (s *Suite) Fault(at Place, format string, args ...any) error {
	value := gjson.ParseBytes(s.source)
	for _, step := range at {
		inner := value.Get(gjson.Escape(fmt.Sprint(step)))
		if !inner.Exists() {
			break
		}
		value = inner
	}
	return faultOn(lineAt(s.source, value.Index), at, format, args...)
}

func faultOn(line int, at Place, format string, args ...any) error {
	return fault.Invalid(at.String(), "%s (line %d)", fmt.Sprintf(format, args...), line)
}

func lineAt(source []byte, offset int) int {
	return 1 + bytes.Count(source[:min(offset, len(source))], []byte{'\n'})
}

// printable quotes text that would otherwise break a line or steer a terminal.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
		return strconv.Quote(text)
	}
	return text
}

// excerpt quotes the start of a text.
func excerpt(text string) string {
	const length = 160
	count := 0
	for at := range text {
		if count++; count > length {
			return strconv.Quote(text[:at]) + "…"
		}
	}
	return strconv.Quote(text)
}
