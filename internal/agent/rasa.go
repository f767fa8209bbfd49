package agent

import (
	"io"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"

	"sahayak/internal/fault"
	"sahayak/internal/nlu/intent"
)

// rasaEntity matches [text](entity), [text]{"entity": …} and [text][{…}, {…}].
var rasaEntity = regexp.MustCompile(`\[([^\]]+)\](?:\([^)]+\)|\{[^}]*\}|\[\{[^\]]*\])`)

type rasaFile struct {
	NLU []struct {
		Intent   string       `json:"intent"`
		Examples rasaExamples `json:"examples"`
	} `json:"nlu"`
}

// rasaExamples is written either as one block of "- example" lines or as a list
// of entries with a text.
type rasaExamples []string

func (e *rasaExamples) UnmarshalYAML(unmarshal func(any) error) error {
	var block string
	if unmarshal(&block) == nil {
		for line := range strings.Lines(block) {
			if text, ok := strings.CutPrefix(strings.TrimSpace(line), "-"); ok {
				*e = append(*e, text)
			}
		}
		return nil
	}
	var entries []struct {
		Text string `json:"text"`
	}
	err := unmarshal(&entries)
	for _, entry := range entries {
		*e = append(*e, entry.Text)
	}
	return err
}

// ReadRasaExamples reads the intents of a Rasa NLU file. Entity marks are
// dropped, and so are synonyms, regexes and lookups.
func ReadRasaExamples(r io.Reader) (Examples, error) {
	content, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	var file rasaFile
	if err := yaml.Unmarshal(content, &file); err != nil {
		return nil, fault.Invalid("body", "is not Rasa NLU YAML: %s", yaml.FormatError(err, false, false))
	}
	var examples Examples
	for _, entry := range file.NLU {
		for _, text := range entry.Examples {
			if text = strings.TrimSpace(rasaEntity.ReplaceAllString(text, "$1")); text != "" && entry.Intent != "" {
				examples = append(examples, intent.Example{Text: text, Intent: entry.Intent})
			}
		}
	}
	if len(examples) == 0 {
		return nil, fault.Invalid("body", "has no intent with examples under the key nlu")
	}
	return examples, nil
}
