package agent

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"sahayak/internal/fault"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/table"
)

// rasaEntity matches [text](entity), [text]{"entity": …} and [text][{…}, {…}].
var rasaEntity = regexp.MustCompile(`\[([^\[\]]+)\](?:\([^()]+\)|\{[^{}]*\}|\[\{[^\[\]]*\])`)

// ReadRasaExamples reads the intents of a Rasa NLU file. Entity marks are
// dropped, and so are synonyms, regexes and lookups.
func ReadRasaExamples(r io.Reader) (Examples, error) {
	content, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	var file rasaFile
	for documents := yaml.NewDecoder(bytes.NewReader(content)); ; {
		var document yaml.Node
		if err := documents.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fault.Invalid("body", "is not valid %.200s", err)
		}
		if err := file.read(document.Content[0]); err != nil {
			return nil, err
		}
	}
	if err := file.problems.Err(); err != nil {
		return nil, err
	}
	if len(file.examples) == 0 {
		return nil, fault.Invalid("body", "has no intent with examples under the key nlu")
	}
	return file.examples, nil
}

type rasaFile struct {
	examples Examples
	problems table.Problems
}

func (f *rasaFile) read(root *yaml.Node) error {
	if alias := firstAlias(root); alias != nil {
		return fault.Invalid("body", "line %d has a YAML alias: write its value out", alias.Line)
	}
	for _, entry := range member(root, "nlu").Content {
		name := member(entry, "intent")
		if name.IsZero() {
			continue
		}
		// Examples are a block of "- example" lines, or a list of entries with a text.
		examples := member(entry, "examples")
		number := examples.Line
		for line := range strings.Lines(examples.Value) {
			number++
			line = strings.TrimSpace(line)
			if text, listed := strings.CutPrefix(line, "-"); listed {
				f.add(number, name.Value, text)
			} else if line != "" && line[0] != '#' {
				f.problems.Add(number, "examples", "each line must start with a hyphen")
			}
		}
		for _, item := range examples.Content {
			f.add(item.Line, name.Value, cmp.Or(item.Value, member(item, "text").Value))
		}
		if len(f.examples) > MaxExamples {
			return errTooManyExamples()
		}
	}
	return nil
}

func (f *rasaFile) add(line int, name, text string) {
	if len(f.examples) <= MaxExamples {
		text = strings.TrimSpace(rasaEntity.ReplaceAllString(text, "$1"))
		f.examples.add(intent.Example{Text: text, Intent: strings.TrimSpace(name)}, line, &f.problems)
	}
}

// member returns a mapping's value for a key, or a zero node.
func member(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i+1]
		}
	}
	return &yaml.Node{}
}

func firstAlias(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node
	}
	for _, child := range node.Content {
		if alias := firstAlias(child); alias != nil {
			return alias
		}
	}
	return nil
}
