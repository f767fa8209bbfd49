package yamlfile

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Unmarshal reads a file into what v points to. It refuses unknown and repeated
// keys, wrong types and values past a field's limits, and names the line. A key
// that is absent or null leaves its field as it is. An item of a list starts as
// the one of the defaults that has its type, if there is one.
func Unmarshal(content []byte, v any, defaults ...any) error {
	root, err := parse(content, maxAliasBytes)
	if err != nil {
		return err
	}
	d := decoder{map[reflect.Type]reflect.Value{}, map[reflect.Type]map[string]reflect.StructField{}}
	for _, value := range defaults {
		d.defaults[reflect.TypeOf(value)] = reflect.ValueOf(value)
	}
	return d.value(root, "", reflect.ValueOf(v).Elem())
}

type decoder struct {
	defaults map[reflect.Type]reflect.Value
	fields   map[reflect.Type]map[string]reflect.StructField
}

func isNull(node *yaml.Node) bool { return node.Tag == "!!null" }

func (d decoder) value(node *yaml.Node, path string, into reflect.Value) error {
	if into.Type() == reflect.TypeFor[json.RawMessage]() {
		encoded, err := compactJSON(node, path)
		into.SetBytes(encoded)
		return err
	}
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return d.value(node, path, into.Elem())
	case reflect.Struct:
		return d.object(node, path, into)
	case reflect.Slice:
		return d.list(node, path, into)
	case reflect.Map:
		into.Set(reflect.MakeMap(into.Type()))
		return members(node, path, func(key, value *yaml.Node) error {
			item := reflect.New(into.Type().Elem()).Elem()
			err := d.value(value, join(path, fmt.Sprintf("%.60s", key.Value)), item)
			into.SetMapIndex(reflect.ValueOf(key.Value).Convert(into.Type().Key()), item)
			return err
		})
	}
	return setScalar(node, path, into)
}

func setScalar(node *yaml.Node, path string, into reflect.Value) error {
	decodes := func(tags ...string) bool {
		return slices.Contains(tags, node.Tag) && node.Decode(into.Addr().Interface()) == nil
	}
	switch {
	case into.Kind() == reflect.String:
		// As it is written, so that an order number keeps its zeros.
		if into.SetString(node.Value); node.Kind != yaml.ScalarNode || isNull(node) {
			return problem(node, path, "must be text; put it in quotes if it has a colon or starts with a bracket")
		}
	case into.Kind() == reflect.Bool:
		if !decodes("!!bool") {
			return problem(node, path, "must be true or false")
		}
	case into.CanFloat():
		if !decodes("!!int", "!!float") || math.IsNaN(into.Float()) || math.IsInf(into.Float(), 0) {
			return problem(node, path, "must be a number")
		}
	case !decodes("!!int"):
		return problem(node, path, "must be a whole number")
	}
	return nil
}

func (d decoder) list(node *yaml.Node, path string, into reflect.Value) error {
	if node.Kind != yaml.SequenceNode {
		return problem(node, path, "must be a list")
	}
	into.Set(reflect.MakeSlice(into.Type(), len(node.Content), len(node.Content)))
	for i, item := range node.Content {
		if initial, ok := d.defaults[into.Type().Elem()]; ok {
			into.Index(i).Set(initial)
		}
		if err := d.value(item, path, into.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (d decoder) object(node *yaml.Node, path string, into reflect.Value) error {
	fields := d.fieldsOf(into.Type())
	err := members(node, path, func(key, value *yaml.Node) error {
		field, known := fields[key.Value]
		if !known {
			return problem(key, path, "unknown key %.60q; the keys are %s", key.Value, strings.Join(slices.Sorted(maps.Keys(fields)), ", "))
		}
		if isNull(value) {
			return nil
		}
		target, place := into.FieldByIndex(field.Index), join(path, key.Value)
		if err := d.value(value, place, target); err != nil {
			return err
		}
		if broken := brokenLimit(field.Tag, target); broken != "" {
			return problem(key, place, "%s", broken)
		}
		return nil
	})
	if err != nil {
		return err
	}
	var missing []string
	for name, field := range fields {
		if field.Tag.Get("required") == "true" && into.FieldByIndex(field.Index).IsZero() {
			missing = append(missing, name)
		}
	}
	if missing != nil {
		return problem(node, join(path, slices.Min(missing)), "is required")
	}
	return nil
}

func (d decoder) fieldsOf(t reflect.Type) map[string]reflect.StructField {
	if d.fields[t] == nil {
		d.fields[t] = map[string]reflect.StructField{}
		for _, field := range reflect.VisibleFields(t) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
				d.fields[t][name] = field
			}
		}
	}
	return d.fields[t]
}

func join(path, key string) string { return strings.TrimPrefix(path+"."+key, ".") }
