package proxy

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/tidwall/gjson"

	"sahayak/internal/llm"
	"sahayak/internal/llm/wire"
	"sahayak/internal/prompt"
)

func (p *Proxy) listPrompts(c *gin.Context) error {
	prompts, err := p.Store.Prompts(c.Request.Context())
	if err == nil {
		c.JSON(http.StatusOK, listOf[prompt.Prompt]{"list", prompts})
	}
	return err
}

func (p *Proxy) renderPrompt(c *gin.Context) error {
	use, err := readJSON[prompt.Use](c)
	if err != nil {
		return err
	}
	rendered, err := prompt.Render(c.Request.Context(), p.Store, use)
	if err == nil {
		c.JSON(http.StatusOK, rendered)
	}
	return err
}

// withPrompt puts a stored prompt's messages before the request's own.
func (p *Proxy) withPrompt(ctx context.Context, call *llm.Call, request wire.Request) (wire.Request, error) {
	use, err := decode[prompt.Use]("prompt", []byte(request.Prompt.Raw))
	if err != nil {
		return request, err
	}
	rendered, err := prompt.Render(ctx, p.Store, use)
	if err != nil {
		return request, err
	}
	call.Detail.Prompt = fmt.Sprintf("%s@%d", rendered.Name, rendered.Version)
	messages := make([]any, len(rendered.Messages))
	for i, m := range rendered.Messages {
		messages[i] = m
	}
	fields := map[string]any{}
	for name, value := range gjson.ParseBytes(request.Body).ForEach {
		fields[name.Str] = json.RawMessage(value.Raw)
		if name.Str == "messages" {
			for _, m := range value.Array() {
				messages = append(messages, json.RawMessage(m.Raw))
			}
		}
	}
	delete(fields, "prompt")
	fields["messages"], fields["model"] = messages, cmp.Or(request.Model, rendered.Model)
	body, err := json.Marshal(fields)
	if err != nil {
		return request, err
	}
	return wire.Parse(request.Endpoint, body)
}

func readJSON[T any](c *gin.Context) (value T, err error) {
	body, err := readBody(c)
	if err != nil {
		return value, err
	}
	return decode[T]("body", body)
}

func decode[T any](field string, text []byte) (value T, err error) {
	err = json.Unmarshal(text, &value)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return value, wire.Invalid(cmp.Or(mismatch.Field, field), "must not be a JSON %s", mismatch.Value)
	}
	if err != nil {
		return value, wire.Invalid(field, "is not valid JSON")
	}
	return value, nil
}
