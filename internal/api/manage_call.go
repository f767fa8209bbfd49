package api

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sahayak/internal/fault"
)

// call sends the operation's own request through the API, so that it meets the
// same scope check, rate, validation and record of changes as any other.
func (t operationTool) call(ctx context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	result := &mcp.CallToolResult{}
	request, err := t.request(ctx, call.Params.Arguments)
	if err != nil {
		result.SetError(err)
		return result, nil
	}
	request.Header.Set("Authorization", call.Extra.Header.Get("Authorization"))
	request.Header.Set("Content-Type", "application/json")
	response := &keptResponse{header: http.Header{}}
	t.api.ServeHTTP(response, request)

	body := bytes.TrimSpace(response.Bytes())
	if len(body) == 0 {
		body = []byte(`{"success":true}`)
	}
	result.IsError = response.status >= http.StatusMultipleChoices
	result.Content, result.StructuredContent = []mcp.Content{&mcp.TextContent{Text: string(body)}}, json.RawMessage(body)
	return result, nil
}

func (t operationTool) request(ctx context.Context, arguments json.RawMessage) (*http.Request, error) {
	var given map[string]json.RawMessage
	if len(arguments) > 0 && json.Unmarshal(arguments, &given) != nil {
		return nil, fault.Invalid("arguments", "must be an object")
	}
	fields, path, query := map[string]json.RawMessage{}, t.op.Path, url.Values{}
	maps.Copy(fields, given)
	for _, parameter := range t.op.Parameters {
		value := parameterText(fields[parameter.Name])
		switch {
		case parameter.In == "header":
			continue
		case parameter.In == "path" && value == "":
			return nil, fault.Invalid(parameter.Name, "is required")
		case parameter.In == "path":
			path = strings.Replace(path, "{"+parameter.Name+"}", escapeWhole(value), 1)
		case value != "":
			query.Set(parameter.Name, value)
		}
		delete(fields, parameter.Name)
	}
	var body bytes.Buffer
	if t.op.RequestBody != nil {
		_ = json.NewEncoder(&body).Encode(fields) // they were JSON a moment ago
	} else {
		for name := range fields {
			return nil, fault.Invalid("arguments", "%s takes no %.100q", t.Name, name)
		}
	}
	return http.NewRequestWithContext(ctx, t.op.Method, path+"?"+query.Encode(), &body)
}

// parameterText is a string's own text, nothing for null, and any other value's JSON.
func parameterText(value json.RawMessage) (text string) {
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

// escapeWhole escapes even letters. The router reads the escaped path, so no
// value, such as "export", can lead to another operation.
func escapeWhole(segment string) string {
	var escaped strings.Builder
	for _, b := range []byte(segment) {
		fmt.Fprintf(&escaped, "%%%02X", b)
	}
	return escaped.String()
}

// keptResponse is an http.ResponseWriter that writes to memory.
type keptResponse struct {
	bytes.Buffer
	header http.Header
	status int
}

func (r *keptResponse) Header() http.Header    { return r.header }
func (r *keptResponse) WriteHeader(status int) { r.status = status }
