package evaluation

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sahayak/internal/fault"
	"sahayak/internal/yamlfile"
)

// The limits of a suite.
const (
	MaxCases      = 1_000_000
	MaxEvaluators = 32
	// MaxCalls bounds a trajectory, whose calls are matched each against each.
	MaxCalls = 1000

	maxJSONBytes = 256 << 20
)

// Read reads and checks a suite of at most maxCases: YAML if the file's name
// ends in .yaml or .yml, and otherwise JSON.
func Read(name string, file io.Reader, maxCases int) (*Suite, error) {
	extension := strings.ToLower(filepath.Ext(name))
	isYAML := extension == ".yaml" || extension == ".yml"
	limit := maxJSONBytes
	if isYAML {
		limit = yamlfile.MaxBytes
	}
	source, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), int64(limit)+1))
	switch {
	case err != nil:
		return nil, err
	case len(source) > limit:
		return nil, fault.New(fault.CodeTooLarge, "a suite has at most %d MiB as JSON, or %d MiB as YAML", maxJSONBytes>>20, yamlfile.MaxBytes>>20)
	case isYAML:
		if source, err = yamlfile.ToJSON(source); err != nil {
			return nil, err
		}
	}
	s := &Suite{source: source}
	counted := json.JoinUnmarshalers(atMost[Case](maxCases, "cases"), atMost[Step](maxCases, "messages"), atMost[Evaluator](MaxEvaluators, "evaluators"))
	if err := json.Unmarshal(source, s, json.RejectUnknownMembers(true), json.WithUnmarshalers(counted)); err != nil {
		return nil, explain(source, err)
	}
	if err := s.validate(); err != nil {
		return nil, err
	}
	return s, nil
}

type tooMany string

func (e tooMany) Error() string { return string(e) }

// atMost stops the decoding at the first T past a limit, before memory is spent on more.
func atMost[T any](limit int, plural string) *json.Unmarshalers {
	count := 0
	return json.UnmarshalFromFunc(func(*jsontext.Decoder, *T) error {
		if count++; count > limit {
			return tooMany(fmt.Sprintf("a suite has at most %d %s", limit, plural))
		}
		return json.SkipFunc
	})
}

// explain words a decoder's error for the suite's author.
func explain(source []byte, err error) error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		line, at := lineAt(source, int(syntax.ByteOffset)), placeOf(syntax.JSONPointer)
		if errors.Is(err, jsontext.ErrDuplicateName) {
			return faultOn(line, at, "is given twice")
		}
		return faultOn(line, at, "is not valid JSON: %v", syntax.Err)
	}
	mismatch, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	line, at := lineAt(source, int(mismatch.ByteOffset)), placeOf(mismatch.JSONPointer)
	if excess, ok := errors.AsType[tooMany](err); ok {
		return faultOn(line, at, "%v", excess)
	}
	if errors.Is(err, json.ErrUnknownName) {
		return faultOn(line, at, "is not a known key; the keys here are %s", strings.Join(keysOf(mismatch.GoType), ", "))
	}
	return faultOn(line, at, "must be %s", describe(mismatch.GoType))
}

func placeOf(pointer jsontext.Pointer) (at Place) {
	for token := range pointer.Tokens() {
		if index, err := strconv.Atoi(token); err == nil {
			at = append(at, index)
		} else {
			at = append(at, token)
		}
	}
	return at
}

func keysOf(t reflect.Type) (keys []string) {
	for field := range t.Fields() {
		if key := keyOf(field); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

func keyOf(field reflect.StructField) string {
	key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return key
}

func describe(t reflect.Type) string {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[time.Time]():
		return "a time such as 2027-01-31T09:00:00+05:30"
	case kind == reflect.String:
		return "text, in quotes"
	case kind == reflect.Bool:
		return "true or false"
	case kind == reflect.Int:
		return "a whole number"
	case kind == reflect.Float64:
		return "a number from 0 to 1"
	case kind == reflect.Slice:
		return "a list"
	}
	return "an object"
}
