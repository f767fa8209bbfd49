package wire

import (
	"net/http"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// Dialect is one protocol.
type Dialect interface {
	// Header returns the headers of every call, which nobody may change.
	Header(apiKey string) http.Header
	// Encode returns the path and the body that ask a model for r.
	Encode(r *Request, model string) (path string, body []byte, err error)
	// Decode turns a whole reply into OpenAI's format.
	Decode(body []byte) ([]byte, error)
	// Events returns the translator of one stream.
	Events() Translator
}

// Translator turns the data of a provider's event into an OpenAI chunk, or into
// nil if it has no counterpart. With last, the provider has ended the stream.
type Translator func(data []byte) (chunk []byte, last bool, err error)

// OpenAI is the dialect that needs no translation.
type OpenAI struct{}

// Header implements Dialect.
func (OpenAI) Header(apiKey string) http.Header {
	header := http.Header{"Content-Type": {"application/json"}}
	if apiKey != "" {
		header.Set("Authorization", "Bearer "+apiKey)
	}
	return header
}

// Encode implements Dialect. It asks every stream for its usage.
func (OpenAI) Encode(r *Request, model string) (path string, body []byte, err error) {
	body = r.Body
	if model != r.Model {
		body, err = sjson.SetBytes(body, "model", model)
	}
	if err == nil && r.Stream && !r.WantUsage {
		if body, err = sjson.SetBytes(body, "stream_options.include_usage", true); err != nil {
			err = Invalid("stream_options", "must be an object")
		}
	}
	return string(r.Endpoint), body, err
}

// Decode implements Dialect.
func (OpenAI) Decode(body []byte) ([]byte, error) { return body, nil }

// Events implements Dialect.
func (OpenAI) Events() Translator {
	return func(data []byte) ([]byte, bool, error) {
		if string(data) == "[DONE]" {
			return nil, true, nil
		}
		return data, false, nil
	}
}

// Reply is a whole answer in OpenAI's format.
type Reply struct {
	Body  []byte
	Usage Usage
}

// ReadReply translates a body that came with status 200, and checks that it is an answer.
func ReadReply(dialect Dialect, endpoint Endpoint, body []byte) (reply Reply, err error) {
	if !valid(body) {
		return reply, malformed("is not JSON")
	}
	if reply.Body, err = dialect.Decode(body); err != nil {
		return reply, err
	}
	answered := false
	for key, value := range gjson.ParseBytes(reply.Body).ForEach {
		switch {
		case key.Str == "error" && value.Type != gjson.Null:
			return reply, Reported(http.StatusBadGateway, body)
		case key.Str == "usage":
			reply.Usage = readUsage(value)
		case key.Str == "choices" && endpoint == Chat:
			answered = value.IsArray() && value.Get("0.message").IsObject() && value.Get("0.finish_reason").Str != "error"
		case key.Str == "data" && endpoint == Embeddings:
			answered = value.IsArray() && value.Get("0").IsObject()
		}
	}
	if !answered {
		return reply, malformed("holds no answer")
	}
	return reply, nil
}

// Text returns what the first choice says.
func (r Reply) Text() string { return gjson.GetBytes(r.Body, "choices.0.message.content").Str }
