package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"sahayak/internal/fault"
)

// readJSON reads objects that follow one another or stand in one array.
func readJSON(r io.Reader, columns []Column, emit func(Row) bool) error {
	in := &lineCounter{r: r, line: 1}
	decoder := json.NewDecoder(in)
	if !decoder.More() && in.err == nil && len(bytes.TrimSpace(in.pending)) == 0 {
		return fault.New(fault.CodeInvalid, "the file is empty")
	}
	inArray := bytes.HasPrefix(bytes.TrimSpace(in.pending), []byte("["))
	if inArray {
		_, _ = decoder.Token() // the bracket just seen
	}
	objects := objectReader{columns: columns}
	for decoder.More() {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); err != nil {
			return in.explain(decoder.InputOffset(), err)
		}
		row, err := objects.row(in.lineAt(decoder.InputOffset()-int64(len(raw))), raw)
		if err != nil || !emit(row) {
			return err
		}
		in.lineAt(decoder.InputOffset())
	}
	if inArray {
		if _, err := decoder.Token(); err != nil {
			return in.explain(decoder.InputOffset(), errors.New("the array is not closed"))
		}
	}
	if offset := decoder.InputOffset(); !atEnd(decoder) {
		return in.explain(offset, errors.New("unexpected text after the last object"))
	}
	return nil
}

func atEnd(decoder *json.Decoder) bool {
	_, err := decoder.Token()
	return errors.Is(err, io.EOF)
}

// objectReader turns objects into rows. It matches keys to columns anew only
// when they change.
type objectReader struct {
	columns []Column
	keys    []string
	layout  layout
}

func (o *objectReader) row(line int, raw json.RawMessage) (Row, error) {
	if !utf8.Valid(raw) {
		return Row{}, rowError(line, "", "the text is not UTF-8; save the file as UTF-8")
	}
	var object map[string]json.RawMessage
	if json.Unmarshal(raw, &object) != nil {
		return Row{}, rowError(line, "", "must be a JSON object")
	}
	if keys := slices.Sorted(maps.Keys(object)); o.layout == nil || !slices.Equal(keys, o.keys) {
		found, err := layoutOf(line, keys, o.columns)
		if err != nil {
			return Row{}, err
		}
		o.keys, o.layout = keys, found
	}
	cells := make([]string, len(o.keys))
	for _, column := range o.columns {
		for _, at := range o.layout[column.Name] {
			var ok bool
			if cells[at], ok = jsonCell(object[o.keys[at]]); !ok {
				return Row{}, rowError(line, column.Name, "must be a string, a number or a list of them")
			}
		}
	}
	return Row{line, cells, o.layout}, nil
}

// jsonCell returns a value as text. A number keeps its digits as written.
func jsonCell(raw json.RawMessage) (cell string, ok bool) {
	items := []json.RawMessage{raw}
	if raw[0] == '[' {
		items = nil
		_ = json.Unmarshal(raw, &items) // the decoder has checked the syntax
	}
	var lines []string
	for _, item := range items {
		var line string
		switch item[0] {
		case '{', '[':
			return "", false
		case '"', 'n':
			_ = json.Unmarshal(item, &line)
		default:
			line = string(item)
		}
		if line = tidy(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n"), true
}
