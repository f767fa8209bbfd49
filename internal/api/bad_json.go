package api

import (
	"cmp"
	"encoding/json"
	"errors"
	"reflect"
	"strings"

	strictjson "github.com/go-json-experiment/json"

	"sahayak/internal/fault"
	"sahayak/internal/ident"
)

// badJSON names the field or the place at which a body could not be decoded.
func badJSON(err error) error {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fault.Invalid(cmp.Or(mismatch.Field, "body"), "must be %s, not a JSON %s", jsonKind(mismatch.Type), mismatch.Value)
	}
	return fault.Invalid("body", "is not valid JSON: %v", err)
}

// badStrictJSON names the field at fault, without its value.
func badStrictJSON(err error) error {
	if mismatch, ok := errors.AsType[*strictjson.SemanticError](err); ok {
		field := cmp.Or(strings.ReplaceAll(strings.TrimPrefix(string(mismatch.JSONPointer), "/"), "/", "."), "body")
		if mismatch.GoType == reflect.TypeFor[ident.ID]() {
			return fault.Invalid(field, "is not an id that this server gave out")
		}
		return fault.Invalid(field, "must be %s", jsonKind(mismatch.GoType))
	}
	return fault.Invalid("body", "is not valid JSON: %.200s", strings.TrimPrefix(err.Error(), "jsontext: "))
}

func jsonKind(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Slice:
		return "a list"
	}
	return "a number"
}
