package dataset

import (
	"slices"
	"strings"
	"unicode/utf8"

	"sahayak/internal/nlu/text"
	"sahayak/internal/pipeline"
	"sahayak/internal/table"
)

var (
	textColumn     = table.Column{Name: "text", Aliases: []string{"example", "examples", "message", "utterance", "sentence", "query"}, Required: true}
	languageColumn = table.Column{Name: "language"}
)

// cells reads a row, and notes the cells that are wrong.
type cells struct {
	table.Row
	problems *table.Problems
}

func (c cells) refuse(column, format string, args ...any) {
	c.problems.Add(c.Number, column, format, args...)
}

func (c cells) required(column string) string {
	value := c.Get(column)
	if text.Sanitize(value) == "" {
		c.refuse(column, "must not be empty")
	}
	return value
}

// message returns the row's text, which /api/run must be able to take.
func (c cells) message() string {
	message := c.required(textColumn.Name)
	if utf8.RuneCountInString(message) > pipeline.MaxMessageLength {
		c.refuse(textColumn.Name, "must have at most %d characters", pipeline.MaxMessageLength)
	}
	return message
}

func (c cells) language() string { return strings.ToLower(c.Get(languageColumn.Name)) }

func (c cells) oneOf(column string, allowed []string) string {
	value := strings.ToLower(c.Get(column))
	if !slices.Contains(allowed, value) {
		c.refuse(column, "must be one of %s, not %.40q", strings.Join(allowed, ", "), value)
	}
	return value
}

// list splits a JSON list, or a cell with one value a line.
func (c cells) list(column string) []string {
	return strings.FieldsFunc(c.Get(column), func(r rune) bool { return r == '\n' })
}
