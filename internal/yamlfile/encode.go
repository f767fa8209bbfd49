// Package yamlfile reads and writes Go values as YAML for people to edit. A value
// has the shape that it has in the API: its json tags name the keys, and the tags
// that limit a field there limit it here.
package yamlfile

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

const (
	indentStep = "  "
	// A longer key needs YAML's explicit form.
	maxSimpleKey = 1000
)

// Marshal writes v with its fields in their order, multi-line text as blocks, and
// nothing escaped that can be seen. The YAML library's own writer escapes emoji,
// and then puts the whole text on one line.
func Marshal(v any) ([]byte, error) {
	encoded, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	var w writer
	w.value(gjson.ParseBytes(encoded), "", false)
	return bytes.TrimPrefix(w.Bytes(), []byte(" ")), nil
}

type writer struct{ bytes.Buffer }

// value continues a line that ends with a key's colon or an item's hyphen.
func (w *writer) value(v gjson.Result, indent string, afterKey bool) {
	if v.Type == gjson.String {
		w.text(v.Str, indent)
		return
	}
	if v.Type != gjson.JSON || len(v.Raw) == len("[]") {
		w.WriteString(" " + v.Raw + "\n")
		return
	}
	lead := " "
	if afterKey {
		lead = "\n" + indent
	}
	isList := v.IsArray()
	for key, member := range v.ForEach {
		w.WriteString(lead)
		if lead = indent; isList {
			w.WriteByte('-')
		} else if name := scalar(key.Str); len(name) > maxSimpleKey {
			w.WriteString("? " + name + "\n" + indent + ":")
		} else {
			w.WriteString(name + ":")
		}
		w.value(member, indent+indentStep, !isList)
	}
}

func (w *writer) text(s, indent string) {
	body, endsLine := strings.CutSuffix(s, "\n")
	// A block's first line sets its indentation, and editors trim its end.
	if indent == "" || !strings.Contains(s, "\n") || body == "" || body != strings.TrimSpace(body) ||
		strings.ContainsFunc(body, func(r rune) bool { return !isVisible(r) && r != '\n' && r != '\t' }) {
		w.WriteString(" " + scalar(s) + "\n")
		return
	}
	if w.WriteString(" |"); !endsLine {
		w.WriteByte('-')
	}
	for line := range strings.SplitSeq(body, "\n") {
		if w.WriteByte('\n'); line != "" {
			w.WriteString(indent + line)
		}
	}
	w.WriteByte('\n')
}

// reserved are the words that some version of YAML does not read as text.
var reserved = []string{"true", "false", "null", "yes", "no", "on", "off", "y", "n"}

// scalar writes text on one line, in quotes only if it needs them.
func scalar(s string) string {
	startsAsText := s != "" && (s[0] >= utf8.RuneSelf || s[0] == '$' || unicode.IsLetter(rune(s[0])))
	if startsAsText && !slices.ContainsFunc(reserved, func(word string) bool { return strings.EqualFold(word, s) }) &&
		!strings.ContainsFunc(s, func(r rune) bool { return !isVisible(r) }) &&
		s == strings.TrimSpace(s) && !strings.Contains(s+" ", ": ") && !strings.Contains(s, " #") {
		return s
	}
	quoted := []byte{'"'}
	for _, r := range s {
		if isVisible(r) && r != '"' && r != '\\' {
			quoted = utf8.AppendRune(quoted, r)
		} else {
			escape := strconv.QuoteToASCII(string(r)) // Go's escapes are also YAML's
			quoted = append(quoted, escape[1:len(escape)-1]...)
		}
	}
	return string(quoted) + `"`
}

// isVisible counts the joiners, which Hindi words and emoji hold.
func isVisible(r rune) bool { return unicode.IsGraphic(r) || r == '\u200c' || r == '\u200d' }
