package dataset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Personal is a message, with what must be masked in it and what must survive.
type Personal struct {
	Text    string   `json:"text"`
	Secrets []string `json:"secrets"`
	Keep    []string `json:"keep"`
	// Kinds are the types of the secrets that were given as spans.
	Kinds []string `json:"-"`
}

// PersonalData reads JSON Lines whose secrets are given by value, or as spans
// with UTF-8 byte offsets. A table cannot hold the latter.
func PersonalData(f File) ([]Personal, error) {
	var messages []Personal
	for i, line := range bytes.Split(f.Content, []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		message, err := parsePersonal(line)
		if err != nil {
			return nil, f.blame(fmt.Errorf("line %d: %w", i+1, err))
		}
		messages = append(messages, message)
	}
	return checked(f, messages, nil)
}

func parsePersonal(line []byte) (Personal, error) {
	var row struct {
		Personal
		Spans []struct {
			Type       string
			Start, End int
		}
	}
	if err := json.Unmarshal(line, &row); err != nil {
		return Personal{}, fmt.Errorf("must be a JSON object with text, and secrets or spans: %w", err)
	}
	for _, span := range row.Spans {
		if span.Start < 0 || span.Start >= span.End || span.End > len(row.Text) {
			return Personal{}, fmt.Errorf("spans: %d to %d is not within the text's %d bytes", span.Start, span.End, len(row.Text))
		}
		row.Secrets, row.Kinds = append(row.Secrets, row.Text[span.Start:span.End]), append(row.Kinds, span.Type)
	}
	if slices.ContainsFunc(slices.Concat(row.Secrets, row.Keep), func(value string) bool { return value == "" || !strings.Contains(row.Text, value) }) {
		return Personal{}, errors.New("each of secrets and keep must be a part of the text")
	}
	if strings.TrimSpace(row.Text) == "" {
		return Personal{}, errors.New("text: must not be empty")
	}
	return row.Personal, nil
}
