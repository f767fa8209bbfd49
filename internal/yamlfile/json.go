package yamlfile

import (
	"encoding/json"
	"math"
	"strings"

	"go.yaml.in/yaml/v3"
)

// ToJSON rewrites a file as JSON with every value on its old line, so that a
// reader of both formats needs one decoder, and can name lines in both.
func ToJSON(content []byte) ([]byte, error) {
	root, err := parse(content, MaxBytes)
	if err != nil {
		return nil, err
	}
	w := jsonWriter{out: make([]byte, 0, len(content)), line: 1}
	err = w.value(root)
	return w.out, err
}

// compactJSON writes a value of no known shape, such as a JSON Schema, on one line.
func compactJSON(node *yaml.Node, path string) ([]byte, error) {
	w := jsonWriter{line: math.MaxInt, path: path}
	err := w.value(node)
	return w.out, err
}

// jsonWriter keeps the order of keys, and the digits of numbers.
type jsonWriter struct {
	out []byte
	// line is the line of the file that out has reached.
	line int
	path string
}

func (w *jsonWriter) value(node *yaml.Node) error {
	w.moveTo(node)
	switch node.Kind {
	case yaml.MappingNode:
		return w.object(node)
	case yaml.SequenceNode:
		return w.list(node)
	}
	return w.scalar(node)
}

func (w *jsonWriter) object(node *yaml.Node) error {
	w.out = append(w.out, '{')
	err := members(node, w.path, func(key, value *yaml.Node) error {
		if w.out[len(w.out)-1] != '{' {
			w.out = append(w.out, ',')
		}
		w.moveTo(key)
		w.text(key.Value)
		w.out = append(w.out, ':')
		return w.value(value)
	})
	w.out = append(w.out, '}')
	return err
}

func (w *jsonWriter) list(node *yaml.Node) error {
	w.out = append(w.out, '[')
	for i, item := range node.Content {
		if i > 0 {
			w.out = append(w.out, ',')
		}
		if err := w.value(item); err != nil {
			return err
		}
	}
	w.out = append(w.out, ']')
	return nil
}

func (w *jsonWriter) scalar(node *yaml.Node) error {
	switch {
	case node.Tag == "!!str", node.Tag == "!!timestamp":
		w.text(node.Value)
	case json.Valid([]byte(node.Value)):
		w.out = append(w.out, node.Value...)
	case node.Tag == "!!int", node.Tag == "!!float" && !strings.Contains(node.Value, "."):
		w.text(node.Value) // 0123 and +919876543210 are more likely an order and a phone than numbers
	default:
		var value any
		err := node.Decode(&value)
		encoded, unfit := json.Marshal(value)
		if err != nil || unfit != nil {
			return problem(node, w.path, "is not a value that JSON has")
		}
		w.out = append(w.out, encoded...)
	}
	return nil
}

func (w *jsonWriter) moveTo(node *yaml.Node) {
	for ; w.line < node.Line; w.line++ {
		w.out = append(w.out, '\n')
	}
}

func (w *jsonWriter) text(text string) {
	quoted, _ := json.Marshal(text) // a string cannot fail
	w.out = append(w.out, quoted...)
}
