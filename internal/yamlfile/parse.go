package yamlfile

import (
	"bytes"
	"fmt"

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
	// maxAliasBytes is how much aliases may add to a file that becomes Go values.
	maxAliasBytes = 1 << 20
)

// parse returns the root of a file that is within the limits, with each alias
// replaced by what it names. Together they may add aliasBytes.
func parse(content []byte, aliasBytes int) (*yaml.Node, error) {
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
	// The parser reads YAML 1.2, but refuses a file that says so.
	if rest, declared := bytes.CutPrefix(content, []byte("%YAML 1.2")); declared {
		content = append([]byte("%YAML 1.1"), rest...)
	}
	unread := bytes.NewReader(content)
	found, err := documents(unread)
	switch {
	case err != nil:
		return nil, notYAML(content[:len(content)-unread.Len()], err)
	case len(found) == 0:
		return nil, fault.New(fault.CodeInvalid, "the file is empty")
	case len(found) > 1:
		return nil, problem(found[1], "", "a second document starts here: a file holds one")
	}
	err = (&expansion{limit: aliasBytes}).expand(found[0], 0, nil)
	return found[0].Content[0], err
}

// expansion counts what aliases add to a file.
type expansion struct{ added, limit int }

// expand checks a node and all below it. via is the alias that led to it, if any.
func (e *expansion) expand(node *yaml.Node, depth int, via *yaml.Node) error {
	if via != nil {
		if e.added += 1 + len(node.Value); e.added > e.limit {
			return problem(via, "", "aliases add more than %d MB to the file", e.limit>>20)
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
			named := *child.Alias
			named.Line = child.Line
			through, node.Content[i] = child, &named
		}
		if err := e.expand(node.Content[i], depth+1, through); err != nil {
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
