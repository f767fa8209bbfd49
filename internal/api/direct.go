package api

import (
	"cmp"
	"errors"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"
	strictjson "github.com/go-json-experiment/json"
	fastjson "github.com/goccy/go-json"

	"sahayak/internal/fault"
	"sahayak/internal/ident"
)

var jsonContentType = []string{"application/json; charset=utf-8"}

// handleDirect serves a route whose every microsecond counts from Gin alone. Huma
// only documents it, so the handler admits the caller, reads an In and writes an Out.
func handleDirect[In, Out any](s *Server, r route, reply string, handler func(*gin.Context) error, options ...option) {
	op := r.operation()
	op.RequestBody = &huma.RequestBody{Required: true, Content: s.schemaOf(reflect.TypeFor[In]())}
	op.Responses = map[string]*huma.Response{
		"200":     {Description: reply, Content: s.schemaOf(reflect.TypeFor[Out]())},
		"default": {Description: "Error", Content: s.schemaOf(reflect.TypeFor[problem]())},
	}
	for _, adjust := range options {
		adjust(&op)
	}
	s.spec.OpenAPI().AddOperation(&op)
	s.Handle(op.Method, op.Path, func(c *gin.Context) {
		if err := handler(c); err != nil {
			fail(c, err)
		}
	})
}

func takesHeader(name, description string) option {
	return func(op *huma.Operation) {
		op.Parameters = append(op.Parameters, &huma.Param{Name: name, In: "header", Description: description, Schema: &huma.Schema{Type: huma.TypeString}})
	}
}

func writeJSON(c *gin.Context, reply any) {
	c.Writer.Header()["Content-Type"] = jsonContentType
	_ = fastjson.NewEncoder(c.Writer).Encode(reply) // fails only if the caller has gone
}

// badJSON names the field at fault, without its value.
func badJSON(err error) error {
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
