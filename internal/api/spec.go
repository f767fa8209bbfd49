package api

import (
	"encoding/json"
	"io"
	"path"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"sahayak/internal/table"
)

// newSpec serves the OpenAPI document, which grows with each route.
func newSpec(engine *gin.Engine) huma.API {
	config := huma.DefaultConfig("Sahayak", "1")
	config.OpenAPIPath = "/api/openapi"
	config.DocsPath = "" // that page would load scripts from elsewhere
	config.SchemasPath, config.CreateHooks = "", nil
	config.FieldsOptionalByDefault = true
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"key": {Type: "http", Scheme: "bearer"}}
	config.Components.SecuritySchemes["session"] = &huma.SecurityScheme{
		Type: "apiKey", In: "cookie", Name: sessionCookie, Description: "Counts only beside the header X-CSRF-Token.",
	}
	format := huma.Format{
		Marshal:   func(w io.Writer, v any) error { return json.NewEncoder(w).Encode(v) },
		Unmarshal: json.Unmarshal,
	}
	// curl -d calls its body a form.
	config.Formats = map[string]huma.Format{"application/json": format, "json": format, "application/x-www-form-urlencoded": format}
	config.Transformers = nil
	return humagin.New(engine, config)
}

// schemaName puts a type's package before its name, since several have a Result.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if strings.HasPrefix(t.Name(), "page[") {
		return "Page" + schemaName(t.Field(0).Type.Elem(), hint)
	}
	name, pkg := huma.DefaultSchemaNamer(t, hint), path.Base(t.PkgPath())
	if pkg == "api" || pkg == "." || strings.HasPrefix(strings.ToLower(name), pkg) {
		return name
	}
	return strings.ToUpper(pkg[:1]) + pkg[1:] + name
}

func (s *Server) schemaOf(t reflect.Type) map[string]*huma.MediaType {
	return map[string]*huma.MediaType{"application/json": {Schema: s.spec.OpenAPI().Components.Schemas.Schema(t, true, "")}}
}

// allowProperty lets a body of type T carry a string besides its own fields.
func allowProperty[T any](s *Server, name, description string) {
	schema := s.spec.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), false, "")
	schema.Properties[name] = &huma.Schema{Type: huma.TypeString, Description: description}
	schema.PrecomputeMessages()
}

// fileBody documents a request whose body is a file.
func fileBody(extraTypes ...string) *huma.RequestBody {
	content := map[string]*huma.MediaType{}
	for _, format := range []table.Format{table.CSV, table.TSV, table.XLSX, table.JSONLines} {
		extraTypes = append(extraTypes, format.ContentType())
	}
	for _, contentType := range extraTypes {
		content[contentType] = &huma.MediaType{}
	}
	return &huma.RequestBody{Description: "The file. Content-Type names its format.", Content: content}
}
