package httpcall

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
)

const (
	maxDepth     = 32
	maxValues    = 20_000
	maxFlatBytes = 2 << 20 // of all paths and values together
)

// The ways in which Flatten fails.
var (
	ErrNotJSON    = errors.New("the reply is not JSON")
	ErrTooComplex = fmt.Errorf("the reply has more than %d levels, %d values or %d MB of text", maxDepth, maxValues, maxFlatBytes>>20)
)

// Flatten returns the scalars of a JSON document by their dotted paths, such as
// order.items.0.name. A number keeps its digits as written, a null is left out,
// and a document that is one scalar has the path "".
func Flatten(document []byte) (map[string]string, error) {
	if !json.Valid(document) {
		return nil, ErrNotJSON
	}
	f := flattener{in: json.NewDecoder(bytes.NewReader(document)), values: map[string]string{}}
	f.in.UseNumber()
	if err := f.value("", 0); err != nil {
		return nil, err
	}
	return f.values, nil
}

type flattener struct {
	in          *json.Decoder
	values      map[string]string
	count, size int
}

func (f *flattener) value(path string, depth int) error {
	token, err := f.in.Token()
	if err != nil {
		return ErrNotJSON
	}
	opening, nested := token.(json.Delim)
	if !nested && token != nil {
		f.values[path] = fmt.Sprint(token)
		f.size += len(f.values[path])
	}
	f.count++
	f.size += len(path)
	if depth > maxDepth || f.count > maxValues || f.size > maxFlatBytes {
		return ErrTooComplex
	}
	if nested {
		return f.members(path, depth+1, opening == '{')
	}
	return nil
}

// members reads up to and including the closing bracket.
func (f *flattener) members(path string, depth int, named bool) error {
	if depth > 1 {
		path += "."
	}
	for i := 0; f.in.More(); i++ {
		key := strconv.Itoa(i)
		if named {
			name, _ := f.in.Token() // the syntax has been checked
			key = fmt.Sprint(name)
		}
		if err := f.value(path+key, depth); err != nil {
			return err
		}
	}
	_, err := f.in.Token()
	return err
}
