package llm

import (
	"errors"

	"sahayak/internal/secret"
)

// Preset is what is known of a common provider.
type Preset struct {
	Name    string `json:"name"`
	Kind    Kind   `json:"kind"`
	BaseURL string `json:"baseUrl"`
	Local   bool   `json:"local,omitempty" doc:"It needs no key, but its address must be in SAHAYAK_ALLOW_HOSTS."`
}

const openRouterURL = "https://openrouter.ai/api/v1"

// Presets lists them in order of name.
var Presets = []Preset{
	{"anthropic", Anthropic, "https://api.anthropic.com/v1", false},
	{"gemini", OpenAI, "https://generativelanguage.googleapis.com/v1beta/openai", false},
	{"llama.cpp", OpenAI, "http://127.0.0.1:8081/v1", true}, // its own default, 8080, is also ours
	{"ollama", OpenAI, "http://127.0.0.1:11434/v1", true},
	{"openai", OpenAI, "https://api.openai.com/v1", false},
	{"openrouter", OpenAI, openRouterURL, false},
}

// FromEnvironment returns the providers that the server's variables describe.
func FromEnvironment(getenv func(string) string) ([]Provider, error) {
	key, model := getenv("OPENROUTER_API_KEY"), getenv("OPENROUTER_MODEL")
	switch {
	case model == "": // a key alone may be meant for another program
		return nil, nil
	case key == "":
		return nil, errors.New("OPENROUTER_MODEL is set, but OPENROUTER_API_KEY is not")
	}
	return []Provider{{Name: "openrouter", BaseURL: openRouterURL, APIKey: secret.Text(key), Models: []Model{{ID: model}}}}, nil
}
