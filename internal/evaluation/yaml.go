package evaluation

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// maxDepth is far more than a suite needs. The parser has no limit of its own.
const maxDepth = 32

// yamlToJSON rewrites YAML with every value on its old line, so that one decoder
// reads both formats and names lines in both.
func yamlToJSON(source []byte) ([]byte, error) {
	for number, line := range bytes.Split(source, []byte{'\n'}) {
		if !utf8.Valid(line) {
			return nil, faultOn(number+1, nil, "is not UTF-8")
		}
	}
	// The lexer counts a CRLF after a comment as two lines.
	tokens := lexer.Tokenize(string(bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n"))))
	if deep := firstTooDeep(tokens); deep != nil {
		return nil, faultOn(deep.Position.Line, nil, "is nested more than %d deep", maxDepth)
	}
	file, err := parser.Parse(tokens, 0)
	if located, ok := errors.AsType[yaml.Error](err); ok && located.GetToken() != nil {
		return nil, faultOn(located.GetToken().Position.Line, nil, "is not valid YAML: %.200s", printable(located.GetMessage()))
	} else if err != nil {
		return nil, faultOn(1, nil, "is not valid YAML: %.200s", printable(err.Error()))
	}
	documents := slices.DeleteFunc(file.Docs, func(d *ast.DocumentNode) bool { return d.Body == nil || d.Body.Type() == ast.DirectiveType })
	switch len(documents) {
	case 0:
		return nil, faultOn(1, nil, "is empty")
	case 1:
		w := &jsonWriter{line: 1, anchors: map[string]ast.Node{}}
		err := w.write(documents[0].Body, 0)
		return w.out, err
	}
	return nil, faultOn(documents[1].Body.GetToken().Position.Line, nil, "has a second YAML document")
}

// firstTooDeep finds nesting that takes no indentation: [[[ and - - -.
func firstTooDeep(tokens token.Tokens) *token.Token {
	brackets, dashes := 0, 0
	for i, t := range tokens {
		if i > 0 && t.Position.Line != tokens[i-1].Position.Line {
			dashes = 0
		}
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(brackets-1, 0)
		case token.SequenceEntryType, token.MappingKeyType:
			dashes++
		}
		if brackets+dashes > maxDepth {
			return t
		}
	}
	return nil
}

type jsonWriter struct {
	out     []byte
	line    int
	anchors map[string]ast.Node
}

func (w *jsonWriter) write(node ast.Node, depth int) error {
	if node == nil {
		w.out = append(w.out, "null"...)
		return nil
	}
	w.moveTo(node)
	switch {
	case depth > maxDepth:
		return faultOn(w.line, nil, "is nested more than %d deep", maxDepth)
	case len(w.out) > 4*maxYAMLBytes:
		return faultOn(w.line, nil, "has aliases that stand for more than %d MiB", 4*maxYAMLBytes>>20)
	}
	switch node := node.(type) {
	case *ast.MappingNode:
		return writeAll(w, "{}", node.Values, func(pair *ast.MappingValueNode) error { return w.writePair(pair, depth) })
	case *ast.MappingValueNode:
		return writeAll(w, "{}", []*ast.MappingValueNode{node}, func(pair *ast.MappingValueNode) error { return w.writePair(pair, depth) })
	case *ast.SequenceNode:
		return writeAll(w, "[]", node.Values, func(item ast.Node) error { return w.write(item, depth+1) })
	case *ast.AnchorNode:
		w.anchors[node.Name.GetToken().Value] = node.Value
		return w.write(node.Value, depth+1)
	case *ast.AliasNode:
		name := node.Value.GetToken().Value
		if value, known := w.anchors[name]; known {
			return w.write(value, depth+1)
		}
		return faultOn(w.line, nil, "has no anchor %s", excerpt(name))
	case *ast.NullNode:
		w.out = append(w.out, "null"...)
	case *ast.BoolNode:
		w.out = strconv.AppendBool(w.out, node.Value)
	case *ast.FloatNode:
		w.out = strconv.AppendFloat(w.out, node.Value, 'g', -1, 64)
	case *ast.IntegerNode:
		// 0123 and +919876543210 are more likely an order and a phone than numbers.
		if written := node.Token.Value; jsontext.Value(written).IsValid() {
			w.out = append(w.out, written...)
		} else {
			w.quote(written)
		}
	case *ast.LiteralNode:
		w.quote(node.Value.Value)
	case *ast.StringNode:
		w.quote(node.Value)
	default:
		return faultOn(w.line, nil, "cannot hold %s: put text in quotes", excerpt(node.GetToken().Value))
	}
	return nil
}

func writeAll[T any](w *jsonWriter, brackets string, items []T, write func(T) error) error {
	w.out = append(w.out, brackets[0])
	for i, item := range items {
		if i > 0 {
			w.out = append(w.out, ',')
		}
		if err := write(item); err != nil {
			return err
		}
	}
	w.out = append(w.out, brackets[1])
	return nil
}

func (w *jsonWriter) writePair(pair *ast.MappingValueNode, depth int) error {
	w.moveTo(pair.Key)
	w.quote(pair.Key.GetToken().Value)
	w.out = append(w.out, ':')
	return w.write(pair.Value, depth+1)
}

func (w *jsonWriter) moveTo(node ast.Node) {
	for t := node.GetToken(); t != nil && w.line < t.Position.Line; w.line++ {
		w.out = append(w.out, '\n')
	}
}

func (w *jsonWriter) quote(text string) {
	w.out, _ = jsontext.AppendQuote(w.out, text) // it fails only on bad UTF-8, which it replaces
}
