package plain

import (
	"strings"
	"unicode/utf8"
)

// MaxLength is the most characters that Clip leaves.
const MaxLength = 1000

// AddItem appends "2 × Kurta" to a list, and clips it.
func AddItem(list, name, quantity string) string {
	if name == "" {
		return list
	}
	if quantity != "" && quantity != "1" {
		name = quantity + " × " + name
	}
	if list != "" {
		list += ", "
	}
	return Clip(list + strings.ReplaceAll(name, "\n", ", "))
}

// Clip cuts text that is too long to tell, and ends it with an ellipsis.
func Clip(text string) string {
	if utf8.RuneCountInString(text) > MaxLength {
		return string([]rune(text)[:MaxLength-1]) + "…"
	}
	return text
}
