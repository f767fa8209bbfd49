package tool

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"sahayak/internal/fault"
	"sahayak/internal/guard/pii"
)

const maxSchemaBytes = 64 << 10

// Arguments are a call's arguments as decoded JSON. Their shape is whatever the
// tool's schema says.
type Arguments map[string]any

// Text returns a string argument, or "".
func (a Arguments) Text(name string) string {
	value, _ := a[name].(string)
	return value
}

// outline is the top level of a parameters schema.
type outline struct {
	Type       string                     `json:"type"`
	Properties map[string]json.RawMessage `json:"properties"`
	Required   []string                   `json:"required"`
}

func (d Definition) arguments() outline {
	var o outline
	_ = json.Unmarshal(d.Parameters, &o) // compileSchema reports a bad schema
	return o
}

func (o outline) names() []string { return slices.Sorted(maps.Keys(o.Properties)) }

func (d Definition) compileSchema() (*jsonschema.Schema, error) {
	if len(d.Parameters) > maxSchemaBytes {
		return nil, fault.Invalid("parameters", "must be at most %d bytes", maxSchemaBytes)
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(d.Parameters))
	if err != nil || d.arguments().Type != "object" {
		return nil, fault.Invalid("parameters", `must be a JSON Schema with "type": "object"`)
	}
	const location = "urn:sahayak:parameters"
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	// The default loader would let a $ref read the server's files.
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	if err := compiler.AddResource(location, document); err != nil {
		return nil, fault.Invalid("parameters", "%v", err)
	}
	schema, err := compiler.Compile(location)
	if err != nil {
		return nil, fault.Invalid("parameters", "%v", err)
	}
	return schema, nil
}

// Check validates arguments against the tool's schema. The error names the
// argument and the rule but not the value, which may be personal.
func (t *Tool) Check(arguments Arguments) error {
	if !isExact(map[string]any(arguments)) {
		return fault.Invalid("arguments", "hold a number of 2^53 or more, which may have been rounded: send it as a string")
	}
	err := t.schema.Validate(map[string]any(arguments))
	invalid, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return err
	}
	for len(invalid.Causes) > 0 {
		invalid = invalid.Causes[0]
	}
	field := strings.Join(append([]string{"arguments"}, invalid.InstanceLocation...), ".")
	for _, name := range t.RequiredArguments() {
		if _, given := arguments[name]; !given {
			return fault.Invalid("arguments."+name, "is required")
		}
	}
	switch broken := invalid.ErrorKind.(type) {
	case *kind.Type:
		return fault.Invalid(field, "must be of type %s, not %s", strings.Join(broken.Want, " or "), broken.Got)
	case *kind.AdditionalProperties:
		return fault.Invalid(field, "has %.40q, which the schema's \"additionalProperties\" rule forbids", pii.MaskText(slices.Min(broken.Properties)))
	}
	return fault.Invalid(field, "breaks the schema's %q rule", strings.Join(invalid.ErrorKind.KeywordPath(), "/"))
}

// isExact reports whether decoding can have changed no whole number in a value.
func isExact(value any) bool {
	switch v := value.(type) {
	case float64:
		return math.Abs(v) < 1<<53
	case []any:
		return !slices.ContainsFunc(v, func(item any) bool { return !isExact(item) })
	case map[string]any:
		for _, field := range v {
			if !isExact(field) {
				return false
			}
		}
	}
	return true
}

// MayTake reports whether the schema lists the argument, or lists none at all.
func (t *Tool) MayTake(name string) bool {
	return t.schema.Properties[name] != nil || len(t.schema.Properties) == 0
}
