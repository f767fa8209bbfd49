package yamlfile

import (
	"encoding/json"

	"go.yaml.in/yaml/v3"
)

// appendJSON writes a value of no known shape, such as a JSON Schema, as JSON.
// Keys keep their order, and numbers their digits.
func appendJSON(out []byte, node *yaml.Node, path string) (_ []byte, err error) {
	switch node.Kind {
	case yaml.MappingNode:
		out = append(out, '{')
		err = members(node, path, func(key, value *yaml.Node) (err error) {
			if out[len(out)-1] != '{' {
				out = append(out, ',')
			}
			out, err = appendJSON(append(appendText(out, key.Value), ':'), value, path)
			return err
		})
		return append(out, '}'), err
	case yaml.SequenceNode:
		out = append(out, '[')
		for i, item := range node.Content {
			if i > 0 {
				out = append(out, ',')
			}
			if out, err = appendJSON(out, item, path); err != nil {
				return out, err
			}
		}
		return append(out, ']'), nil
	}
	switch {
	case node.Style == 0 && json.Valid([]byte(node.Value)):
		return append(out, node.Value...), nil
	case node.Tag == "!!str", node.Tag == "!!timestamp":
		return appendText(out, node.Value), nil
	}
	var value any
	err = node.Decode(&value)
	encoded, unfit := json.Marshal(value)
	if err != nil || unfit != nil {
		return out, problem(node, path, "is not a value that JSON has")
	}
	return append(out, encoded...), nil
}

func appendText(out []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return append(out, quoted...)
}
