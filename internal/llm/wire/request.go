package wire

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Endpoint is what is asked of a model.
type Endpoint string

// Each is also its path in OpenAI's API.
const (
	Chat       Endpoint = "chat/completions"
	Embeddings Endpoint = "embeddings"
)

// Request is a body in OpenAI's format, and the little that routing needs of it.
type Request struct {
	Endpoint Endpoint
	Body     []byte

	Model     string
	Stream    bool
	WantUsage bool
	// Choices is at least 1, and MaxTokens is 0 if the request sets no limit.
	Choices, MaxTokens int64
	// Prompt names a stored prompt, whose messages are still to be put in.
	Prompt gjson.Result
}

// governed are the fields on which routing, limits and cost depend.
var governed = [...]string{"model", "stream", "stream_options", "n", "max_tokens", "max_completion_tokens", "messages", "input", "prompt"}

// Parse reads a request in one pass, and leaves all other fields to the provider.
func Parse(endpoint Endpoint, body []byte) (Request, error) {
	r := Request{Endpoint: endpoint, Body: body, Choices: 1}
	root := gjson.ParseBytes(body)
	if !valid(body) || !root.IsObject() {
		return r, Invalid("body", "must be a JSON object")
	}
	var (
		seen            [len(governed)]bool
		messages, input gjson.Result
	)
	for key, value := range root.ForEach {
		at := slices.IndexFunc(governed[:], func(name string) bool { return strings.EqualFold(name, key.Str) })
		if at < 0 {
			continue
		}
		// Parsers differ on these, so a provider could read what was never checked.
		if seen[at] || key.Str != governed[at] {
			return r, Invalid(governed[at], "must be given once, in lower case")
		}
		seen[at] = true
		switch key.Str {
		case "model":
			r.Model = value.Str
		case "stream":
			if !value.IsBool() && value.Type != gjson.Null {
				return r, Invalid("stream", "must be true or false")
			}
			r.Stream = value.Bool() && endpoint == Chat
		case "stream_options":
			r.WantUsage = value.Get("include_usage").Type == gjson.True
		case "n":
			r.Choices = max(value.Int(), 1)
		case "max_tokens", "max_completion_tokens":
			r.MaxTokens = max(r.MaxTokens, value.Int())
		case "messages":
			messages = value
		case "input":
			input = value
		case "prompt":
			if endpoint == Chat {
				r.Prompt = value
			}
		}
	}
	switch {
	case r.Prompt.IsObject():
		return r, nil
	case r.Model == "":
		return r, Invalid("model", "is required")
	case endpoint == Chat && (!messages.IsArray() || !messages.Get("0").IsObject()):
		return r, Invalid("messages", "must be a list of one or more messages")
	case endpoint == Embeddings && input.Type != gjson.String && !input.IsArray():
		return r, Invalid("input", "must be a text or a list")
	}
	return r, nil
}

// Usage is what a provider counted.
type Usage struct {
	Input, Output int64
	// Cost is in US dollars, if the provider states it, as OpenRouter does.
	Cost float64
}

// readUsage counts as output all that is not input, since Gemini's total alone
// includes the tokens that it spends on thought.
func readUsage(usage gjson.Result) Usage {
	input := max(usage.Get("prompt_tokens").Int(), 0)
	return Usage{
		Input:  input,
		Output: max(usage.Get("completion_tokens").Int(), usage.Get("total_tokens").Int()-input, 0),
		Cost:   min(max(usage.Get("cost").Num, 0), 1e6),
	}
}
