package api

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/auth"
)

// operationTool is an operation of the API as an MCP tool. Its arguments are the
// operation's path and query parameters, beside the fields of its body.
type operationTool struct {
	*mcp.Tool
	api   http.Handler
	op    *huma.Operation
	scope auth.Scope
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

func newOperationTool(api http.Handler, op *huma.Operation, schemas huma.Registry) operationTool {
	t := operationTool{api: api, op: op, Tool: &mcp.Tool{
		Name:        strings.ToLower(wordStart.ReplaceAllString(op.OperationID, "${1}_$2")),
		Description: op.Summary + ". (" + op.Method + " " + op.Path + ")",
		InputSchema: argumentSchema(op, schemas),
		Annotations: &mcp.ToolAnnotations{
			ReadOnlyHint:    op.Method == http.MethodGet || op.Metadata[unaudited] != nil,
			DestructiveHint: new(op.Method != http.MethodGet && op.Method != http.MethodPost),
		},
	}}
	for _, requirement := range op.Security {
		for _, scope := range requirement["key"] {
			t.scope = auth.Scope(scope)
		}
	}
	return t
}

func argumentSchema(op *huma.Operation, schemas huma.Registry) *huma.Schema {
	arguments := &huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{}, AdditionalProperties: false}
	if op.RequestBody != nil {
		body := inlined(op.RequestBody.Content["application/json"].Schema, schemas, nil)
		maps.Copy(arguments.Properties, body.Properties)
		arguments.Required = slices.Clone(body.Required)
	}
	for _, parameter := range op.Parameters {
		if parameter.In == "header" {
			continue
		}
		arguments.Properties[parameter.Name] = inlined(parameter.Schema, schemas, nil)
		if parameter.Required && !slices.Contains(arguments.Required, parameter.Name) {
			arguments.Required = append(arguments.Required, parameter.Name)
		}
	}
	return arguments
}

// inlined returns a copy of a schema without references, which many clients
// cannot follow. Where a type holds itself, anything goes.
func inlined(schema *huma.Schema, schemas huma.Registry, within []string) *huma.Schema {
	switch {
	case schema == nil:
		return nil
	case slices.Contains(within, schema.Ref):
		return &huma.Schema{}
	case schema.Ref != "":
		return inlined(schemas.SchemaFromRef(schema.Ref), schemas, append(within, schema.Ref))
	}
	flat := *schema
	flat.Items, flat.Properties = inlined(schema.Items, schemas, within), maps.Clone(schema.Properties)
	for name, property := range schema.Properties {
		flat.Properties[name] = inlined(property, schemas, within)
	}
	if values, ok := schema.AdditionalProperties.(*huma.Schema); ok {
		flat.AdditionalProperties = inlined(values, schemas, within)
	}
	return &flat
}
