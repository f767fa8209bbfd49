package wire

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/tidwall/gjson"
)

// defaultMaxTokens stands in for a limit, which Anthropic requires.
const defaultMaxTokens = 4096

// Anthropic is the dialect of Anthropic's Messages API.
type Anthropic struct{}

// Header implements Dialect.
func (Anthropic) Header(apiKey string) http.Header {
	return http.Header{"Content-Type": {"application/json"}, "X-Api-Key": {apiKey}, "Anthropic-Version": {"2023-06-01"}}
}

// openAIOnly are the fields that are translated, or that tune an answer in a way
// that Anthropic lacks. All others pass through, such as thinking and top_k.
var openAIOnly = []string{
	"messages", "tools", "tool_choice", "parallel_tool_calls", "stop", "user", "response_format", "max_completion_tokens",
	"n", "stream_options", "seed", "frequency_penalty", "presence_penalty", "logit_bias", "logprobs", "top_logprobs",
	"store", "metadata", "service_tier", "reasoning_effort", "verbosity", "prediction", "modalities",
	"prompt_cache_key", "safety_identifier",
}

type anthropicTool struct {
	Name         string          `json:"name"`
	Description  string          `json:"description,omitempty"`
	InputSchema  json.RawMessage `json:"input_schema"`
	Strict       bool            `json:"strict,omitempty"`
	CacheControl json.RawMessage `json:"cache_control,omitempty"`
}

type anthropicToolChoice struct {
	Type       string `json:"type"`
	Name       string `json:"name,omitempty"`
	OneAtATime bool   `json:"disable_parallel_tool_use,omitempty"`
}

// Encode implements Dialect.
func (Anthropic) Encode(r *Request, model string) (path string, body []byte, err error) {
	in := gjson.ParseBytes(r.Body).Map()
	switch {
	case r.Endpoint != Chat:
		return "", nil, unsupported("model", "requests for embeddings")
	case r.Choices > 1:
		return "", nil, unsupported("n", "more than one choice")
	case in["logprobs"].Bool():
		return "", nil, unsupported("logprobs", "log probabilities")
	}
	out := map[string]any{}
	for name, value := range in {
		if value.Type != gjson.Null && !slices.Contains(openAIOnly, name) {
			out[name] = json.RawMessage(value.Raw)
		}
	}
	system, turns, err := anthropicMessages(in["messages"])
	if err != nil {
		return "", nil, err
	}
	switch format := in["response_format"]; format.Get("type").Str {
	case "json_schema":
		out["output_config"] = json.RawMessage(`{"format":{"type":"json_schema","schema":` + rawOr(format.Get("json_schema.schema"), "{}") + `}}`)
	case "json_object":
		system = append(system, block{Type: "text", Text: "Reply with one JSON object and nothing else."})
	}
	out["model"], out["messages"], out["max_tokens"] = model, turns, cmp.Or(r.MaxTokens, defaultMaxTokens)
	if len(system) > 0 {
		out["system"] = system
	}
	if in["temperature"].Num > 1 {
		out["temperature"] = 1
	}
	if stop := in["stop"]; stop.IsArray() {
		out["stop_sequences"] = json.RawMessage(stop.Raw)
	} else if stop.Str != "" {
		out["stop_sequences"] = []string{stop.Str}
	}
	if user := in["user"].Str; user != "" {
		out["metadata"] = map[string]string{"user_id": user}
	}
	tools, err := anthropicTools(in["tools"])
	if err != nil {
		return "", nil, err
	}
	if len(tools) > 0 {
		out["tools"], out["tool_choice"] = tools, toolChoice(in["tool_choice"], in["parallel_tool_calls"].Type == gjson.False)
	}
	body, err = json.Marshal(out)
	return "messages", body, err
}

func anthropicTools(list gjson.Result) (tools []anthropicTool, err error) {
	for _, tool := range list.Array() {
		function := tool.Get("function")
		if !function.IsObject() {
			return nil, unsupported("tools", "tools other than functions")
		}
		tools = append(tools, anthropicTool{
			Name:         function.Get("name").Str,
			Description:  function.Get("description").Str,
			InputSchema:  json.RawMessage(rawOr(function.Get("parameters"), `{"type":"object","properties":{}}`)),
			Strict:       function.Get("strict").Bool(),
			CacheControl: json.RawMessage(tool.Get("cache_control").Raw),
		})
	}
	return tools, nil
}

func toolChoice(choice gjson.Result, oneAtATime bool) anthropicToolChoice {
	switch name := choice.Get("function.name").Str; {
	case name != "":
		return anthropicToolChoice{"tool", name, oneAtATime}
	case choice.Str == "required":
		return anthropicToolChoice{"any", "", oneAtATime}
	case choice.Str == "none":
		return anthropicToolChoice{Type: "none"}
	}
	return anthropicToolChoice{"auto", "", oneAtATime}
}

// rawOr returns the text of a JSON object, or otherwise.
func rawOr(object gjson.Result, otherwise string) string {
	if object.IsObject() && object.Get("*").Exists() {
		return object.Raw
	}
	return otherwise
}
