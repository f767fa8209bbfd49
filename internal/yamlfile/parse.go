package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"sahayak/internal/fault"
)

// What a file can hold.
const (
	MaxBytes = 32 << 20
	maxDepth = 100
	// maxMarks bounds the parser's memory: every value needs one of these marks.
	maxMarks = 2_000_000
	marks    = "-:,?[{"
	// maxAliasBytes is how much aliases may add to a file.
	maxAliasBytes = 1 << 20
)

// parse returns the root of a file that is within the limits, with each alias
// replaced by what it names.
func parse(content []byte) (*yaml.Node, error) {
	if len(content) > MaxBytes {
		return nil, fault.New(fault.CodeTooLarge, "the file must be at most %d MB", MaxBytes>>20)
	}
	count := 0
	for _, mark := range []byte(marks) {
		count += bytes.Count(content, []byte{mark})
	}
	if count > maxMarks {
		return nil, fault.New(fault.CodeTooLarge, "the file has more than %d of the marks %s, which start values", maxMarks, marks)
	}
	documents := yaml.NewDecoder(bytes.NewReader(content))
	var first, second yaml.Node
	if err := documents.Decode(&first); errors.Is(err, io.EOF) {
		return nil, fault.New(fault.CodeInvalid, "the file is empty")
	} else if err != nil {
		return nil, notYAML(err)
	}
	if err := documents.Decode(&second); err == nil {
		return nil, problem(&second, "", "a second document starts here: a file holds one")
	} else if !errors.Is(err, io.EOF) {
		return nil, notYAML(err)
	}
	budget := maxAliasBytes
	return first.Content[0], expand(&first, 0, nil, &budget)
}

func notYAML(err error) error {
	return fault.New(fault.CodeInvalid, "%.200s (the file is not valid YAML)", strings.TrimPrefix(err.Error(), "yaml: "))
}

// expand checks a node and all below it. via is the alias that led to it, if any.
func expand(node *yaml.Node, depth int, via *yaml.Node, budget *int) error {
	if via != nil {
		if *budget -= 1 + len(node.Value); *budget < 0 {
			return problem(via, "", "aliases add more than %d MB to the file", maxAliasBytes>>20)
		}
	}
	if depth > maxDepth {
		return problem(node, "", "values are nested more than %d deep", maxDepth)
	}
	if node.Style&yaml.TaggedStyle != 0 || node.Tag == "!!merge" {
		return problem(node, "", "tags (!) and merges (<<) are not read: write the value out, or put it in quotes")
	}
	for i, child := range node.Content {
		through := via
		if child.Kind == yaml.AliasNode {
			through, node.Content[i] = child, child.Alias
		}
		if err := expand(node.Content[i], depth+1, through, budget); err != nil {
			return err
		}
	}
	return nil
}

func problem(node *yaml.Node, path, format string, args ...any) error {
	if path != "" {
		path += ": "
	}
	return fault.New(fault.CodeInvalid, "line %d: %s%s", node.Line, path, fmt.Sprintf(format, args...))
}

// members visits a mapping's keys and values.
func members(mapping *yaml.Node, path string, visit func(key, value *yaml.Node) error) error {
	if mapping.Kind != yaml.MappingNode {
		return problem(mapping, path, "must be keys with values")
	}
	seen := map[string]int{}
	for i := 0; i < len(mapping.Content); i += 2 {
		key := mapping.Content[i]
		if key.Kind != yaml.ScalarNode {
			return problem(key, path, "a key must be text")
		}
		if line, repeated := seen[key.Value]; repeated {
			return problem(key, path, "the key %.60q is also on line %d", key.Value, line)
		}
		seen[key.Value] = key.Line
		if err := visit(key, mapping.Content[i+1]); err != nil {
			return err
		}
	}
	return nil
}
