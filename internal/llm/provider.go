// Package llm routes calls to language models. It chooses among the providers
// that a caller may use, falls back when one fails, and accounts for each call.
package llm

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"sahayak/internal/fault"
	"sahayak/internal/llm/wire"
	"sahayak/internal/secret"
)

// Kind is the protocol that a provider speaks.
type Kind string

// OpenAI stands for any server that copies OpenAI's API.
const (
	OpenAI    Kind = "openai"
	Anthropic Kind = "anthropic"
)

var dialects = map[Kind]wire.Dialect{OpenAI: wire.OpenAI{}, Anthropic: wire.Anthropic{}}

// Auto asks for the first model of each provider, whatever it is called.
const Auto = "auto"

// Provider is a server of models, in one region.
type Provider struct {
	ID             string      `json:"id" readOnly:"true"`
	Name           string      `json:"name"`
	Kind           Kind        `json:"kind" enum:"openai,anthropic"`
	BaseURL        string      `json:"baseUrl" doc:"Includes /v1."`
	APIKey         secret.Text `json:"apiKey,omitempty" doc:"Stored encrypted, and never returned."`
	Region         string      `json:"region" doc:"Where it processes data, such as in or eu. The default is global."`
	Models         []Model     `json:"models" maxItems:"1000"`
	Priority       int         `json:"priority" doc:"The lowest is tried first; among equals, the oldest."`
	Weight         int         `json:"weight" doc:"Its share under the weight strategy. The default is 1."`
	TimeoutSeconds int         `json:"timeoutSeconds" doc:"The longest silence that is waited out. The default is 120."`
	Disabled       bool        `json:"disabled"`
	// Fixed providers come from the server's variables, and cannot be changed.
	Fixed bool `json:"fixed,omitempty" readOnly:"true"`
}

// Model is one model of a provider.
type Model struct {
	ID          string   `json:"id" required:"true" doc:"The provider's own name for it."`
	Aliases     []string `json:"aliases,omitempty" maxItems:"20" doc:"Further names. Models that share a name form a fallback chain."`
	InputPrice  float64  `json:"inputPrice,omitempty" doc:"US dollars for a million tokens."`
	OutputPrice float64  `json:"outputPrice,omitempty" doc:"US dollars for a million tokens."`
}

// cost prefers the operator's prices to the provider's own figure.
func (m *Model) cost(usage wire.Usage) float64 {
	return cmp.Or((float64(usage.Input)*m.InputPrice+float64(usage.Output)*m.OutputPrice)/1e6, usage.Cost)
}

// isAmong reports whether one of the names is the provider's name or id.
func (p *Provider) isAmong(names []string) bool {
	return slices.Contains(names, p.ID) || containsFold(names, p.Name)
}

func containsFold(list []string, s string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return strings.EqualFold(item, s) })
}

// Names, regions and models travel in headers, some of them in lists.
var (
	providerName = regexp.MustCompile(`^[ -+\--~]{1,60}$`)
	regionName   = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,39}$`)
	modelName    = regexp.MustCompile(`^[!-~]{1,200}$`)
	apiKeyText   = regexp.MustCompile(`^[!-~]*$`)
)

// complete fills in the defaults, and checks the result.
func (p *Provider) complete() error {
	p.Name, p.BaseURL = strings.TrimSpace(p.Name), strings.TrimRight(strings.TrimSpace(p.BaseURL), "/")
	p.Kind, p.Region = cmp.Or(p.Kind, OpenAI), cmp.Or(strings.ToLower(strings.TrimSpace(p.Region)), "global")
	p.Weight, p.TimeoutSeconds = cmp.Or(p.Weight, 1), cmp.Or(p.TimeoutSeconds, 120)
	p.APIKey = secret.Text(strings.TrimSpace(string(p.APIKey)))
	base, err := url.Parse(p.BaseURL)
	switch {
	case !providerName.MatchString(p.Name):
		return fault.Invalid("name", "must have 1 to 60 ASCII characters, and no comma")
	case dialects[p.Kind] == nil:
		return fault.Invalid("kind", "must be openai or anthropic")
	case err != nil || base.Hostname() == "" || base.Scheme != "http" && base.Scheme != "https":
		return fault.Invalid("baseUrl", "must be an address such as https://api.openai.com/v1")
	case base.User != nil || strings.ContainsAny(p.BaseURL, "?#"):
		return fault.Invalid("baseUrl", "must have no user, query or fragment; a credential belongs in apiKey")
	case !apiKeyText.MatchString(string(p.APIKey)):
		return fault.Invalid("apiKey", "must be ASCII without spaces")
	case !regionName.MatchString(p.Region):
		return fault.Invalid("region", "must be a short name such as in, eu or us-east")
	case p.Weight < 1 || p.Weight > 1000:
		return fault.Invalid("weight", "must be between 1 and 1000")
	case p.TimeoutSeconds < 1 || p.TimeoutSeconds > 3600:
		return fault.Invalid("timeoutSeconds", "must be between 1 and 3600")
	case len(p.Models) == 0:
		return fault.Invalid("models", "must list at least one model")
	}
	for i, m := range p.Models {
		field := fmt.Sprintf("models[%d]", i)
		if slices.ContainsFunc(m.names(), func(name string) bool { return !modelName.MatchString(name) }) {
			return fault.Invalid(field, "its id and aliases must each have 1 to 200 ASCII characters, and no space")
		}
		if min(m.InputPrice, m.OutputPrice) < 0 || max(m.InputPrice, m.OutputPrice) > 1e9 {
			return fault.Invalid(field, "its prices must be between 0 and a billion")
		}
	}
	return nil
}

func (m *Model) names() []string { return append([]string{m.ID}, m.Aliases...) }
