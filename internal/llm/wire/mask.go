package wire

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"sahayak/internal/guard/pii"
)

const maxMaskDepth = 64

// structural are the places of names and signatures, which must come back intact.
var structural = []string{
	".model", ".messages.tool_call_id", ".messages.tool_calls.id", ".messages.tool_calls.extra_content.google.thought_signature",
}

// Where a text quotes JSON or code, the n of a \n would be read as part of the
// next word, and hide a number there. A space parts them while it is masked.
var (
	openEscapes  = strings.NewReplacer(`\n`, `\n `, `\r`, `\r `, `\t`, `\t `)
	closeEscapes = strings.NewReplacer(`\n `, `\n`, `\r `, `\r`, `\t `, `\t`)
)

// Mask masks personal data in every text of the request, known field or not. It
// refuses content that it cannot read, such as an image.
func (r *Request) Mask() error {
	m := masker{}
	if err := m.value("", "", gjson.ParseBytes(r.Body), 0); err != nil {
		return err
	}
	r.Body = m.out
	return nil
}

// Masked returns a JSON text as a log may hold it: masked, and without the
// content that cannot be.
func Masked(body []byte) json.RawMessage {
	m := masker{omit: true}
	if !valid(body) || m.value("", "", gjson.ParseBytes(body), 0) != nil {
		return nil
	}
	return m.out
}

type masker struct {
	out []byte
	// omit leaves out what cannot be masked, instead of failing.
	omit bool
	// changed is set once something has been masked.
	changed bool
}

func (m *masker) value(path, name string, value gjson.Result, depth int) error {
	switch kind := value.Type; {
	case depth > maxMaskDepth:
		return Invalid("body", "must not nest deeper than %d levels", maxMaskDepth)
	case path == ".input" && kind == gjson.Number:
		return m.unreadable("input", "tokens")
	case path == ".messages.content" && value.IsObject() && !slices.Contains([]string{"text", "refusal"}, value.Get("type").Str):
		return m.unreadable("messages", "parts other than text")
	case kind == gjson.JSON:
		return m.members(path, name, value, depth)
	case kind == gjson.String && holdsJSON(value.Str):
		// Such as a tool's arguments or its result, which must stay JSON.
		inner := masker{omit: m.omit}
		if err := inner.value("arguments", "", gjson.Parse(value.Str), depth+1); err != nil {
			return err
		}
		if m.changed = m.changed || inner.changed; inner.changed {
			m.out = gjson.AppendJSONString(m.out, string(inner.out))
		} else {
			m.out = append(m.out, value.Raw...)
		}
	case kind == gjson.String && !slices.Contains(structural, path), kind == gjson.Number && isData(path):
		m.text(path, name, value)
	default:
		m.out = append(m.out, value.Raw...)
	}
	return nil
}

func holdsJSON(text string) bool {
	text = strings.TrimSpace(text)
	return (strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")) && valid([]byte(text))
}

// isData tells the caller's own fields, whose names and numbers may be about a
// person, from the protocol's.
func isData(path string) bool {
	return strings.HasPrefix(path, "arguments") || strings.HasPrefix(path, ".metadata")
}

func (m *masker) text(path, name string, value gjson.Result) {
	plain := value.String()
	masked := closeEscapes.Replace(pii.MaskText(openEscapes.Replace(plain)))
	if masked == plain && isData(path) {
		// Some data is known only by what it is called, as in {"otp": 482913}.
		label := pii.MaskText(name) + ": "
		masked = strings.TrimPrefix(pii.MaskText(label+plain), label)
	}
	if masked == plain {
		m.out = append(m.out, value.Raw...)
	} else {
		m.out, m.changed = gjson.AppendJSONString(m.out, masked), true
	}
}

func (m *masker) members(path, name string, parent gjson.Result, depth int) error {
	brackets := "[]"
	if parent.IsObject() {
		brackets = "{}"
	}
	m.out = append(m.out, brackets[0])
	start := len(m.out)
	for key, member := range parent.ForEach {
		if len(m.out) > start {
			m.out = append(m.out, ',')
		}
		path, name := path, name
		if key.Type == gjson.String {
			m.text("", "", key) // a map may be keyed by phone or e-mail address
			m.out = append(m.out, ':')
			name = key.Str[:min(len(key.Str), 64)]
			path += "." + name
		}
		if err := m.value(path, name, member, depth+1); err != nil {
			return err
		}
	}
	m.out = append(m.out, brackets[1])
	return nil
}

func (m *masker) unreadable(param, what string) error {
	if !m.omit {
		return Invalid(param, "this key masks personal data, which cannot be done in %s", what)
	}
	m.out = append(m.out, "null"...)
	return nil
}
