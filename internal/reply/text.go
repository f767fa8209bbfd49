// Package reply holds the bot's wording in each language, and fills it in.
package reply

import (
	"cmp"
	"strings"

	"sahayak/internal/nlu/language"
)

// Text is one thing to say, in each language. It may hold {placeholders}.
type Text struct {
	English  string `json:"english,omitempty" maxLength:"4000"`
	Hinglish string `json:"hinglish,omitempty" maxLength:"4000"`
	Hindi    string `json:"hindi,omitempty" maxLength:"4000"`
}

// IsZero reports whether there is no wording at all.
func (t Text) IsZero() bool { return t == Text{} }

// In returns the wording for a language, or else the nearest that was written.
func (t Text) In(lang language.Language) string {
	return cmp.Or(t.Exactly(lang), t.English, t.Hinglish, t.Hindi)
}

// Exactly returns the wording for a language, or "". Languages that the bot
// does not speak get English.
func (t Text) Exactly(lang language.Language) string {
	switch lang {
	case language.Hinglish:
		return t.Hinglish
	case language.Hindi:
		return t.Hindi
	}
	return t.English
}

// Wordings returns the wordings that were written.
func (t Text) Wordings() []string {
	var written []string
	for _, wording := range []string{t.English, t.Hinglish, t.Hindi} {
		if wording != "" {
			written = append(written, wording)
		}
	}
	return written
}

// Values are what placeholders stand for.
type Values map[string]string

// Fill replaces each {name} in template in one pass, so a value is never read
// as a template. It reports whether every placeholder had a value.
func Fill(template string, values Values) (filled string, complete bool) {
	complete = true
	filled = Expand(template, func(name string) string {
		complete = complete && values[name] != ""
		return values[name]
	})
	return filled, complete
}

// Placeholders lists the names that template uses.
func Placeholders(template string) []string {
	var names []string
	Expand(template, func(name string) string {
		names = append(names, name)
		return ""
	})
	return names
}

// Expand replaces each {name} in template with value(name). A name is made of
// ASCII letters, digits, dots, hyphens and underscores; other braces are text.
func Expand(template string, value func(name string) string) string {
	if !strings.Contains(template, "{") {
		return template
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(template, "{")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		rest := strings.TrimLeftFunc(after, isNameRune)
		if name := after[:len(after)-len(rest)]; name != "" && strings.HasPrefix(rest, "}") {
			out.WriteString(value(name))
			template = rest[1:]
		} else {
			out.WriteByte('{')
			template = after
		}
	}
}

func isNameRune(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '.' || r == '_' || r == '-'
}
