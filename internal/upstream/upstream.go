// Package upstream is the client side of the MCP gateway: the servers whose tools
// join an agent's registry, and the sessions through which they are called.
package upstream

import (
	"cmp"
	"context"
	"net/url"
	"regexp"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"sahayak/internal/fault"
	"sahayak/internal/secret"
)

var validName = regexp.MustCompile(`^[a-zA-Z0-9-]{1,24}$`)

// Upstream is an MCP server as an operator configures it.
type Upstream struct {
	Name       string                 `json:"name" doc:"Its tools are called NAME_TOOL."`
	AgentID    string                 `json:"agentId" doc:"The agent whose registry its tools join, and whose policy decides."`
	Unprefixed bool                   `json:"unprefixed,omitempty" doc:"Its tools keep their own names."`
	URL        string                 `json:"url,omitempty" maxLength:"2000" doc:"Of a Streamable HTTP endpoint."`
	Headers    map[string]secret.Text `json:"headers,omitempty" maxProperties:"20" doc:"Stored encrypted and read back as (hidden)."`
	OAuth      *OAuth                 `json:"oauth,omitempty"`
}

// OAuth says that an upstream needs a sign-in. Without a client id, the gateway
// registers itself.
type OAuth struct {
	ClientID     string      `json:"clientId,omitempty" maxLength:"500"`
	ClientSecret secret.Text `json:"clientSecret,omitempty"`
	Issuer       string      `json:"issuer,omitempty" maxLength:"2000" doc:"The only authorization server that may be sent the secret."`
}

// Secrets are the values that an Upstream hides, and what a sign-in granted.
type Secrets struct {
	Headers      map[string]string
	ClientSecret string
	Grant        *Grant
}

// Stored is an upstream with its secrets.
type Stored struct {
	Upstream
	Secrets Secrets
}

// Store keeps upstreams, with their secrets sealed.
type Store interface {
	// Lock waits until nobody else holds the name, on any server.
	Lock(ctx context.Context, name string) (unlock func(), err error)
	// Leave keeps a value for a while, for one Take on any server.
	Leave(ctx context.Context, name string, value any, lifetime time.Duration) error
	Take(ctx context.Context, name string, into any) (found bool, err error)

	Upstreams(ctx context.Context) ([]Stored, error)
	SaveUpstream(ctx context.Context, u Stored) error
	DeleteUpstream(ctx context.Context, name string) error
}

func (u Upstream) validateName() error {
	if !validName.MatchString(u.Name) {
		return fault.Invalid("name", "must be 1 to 24 letters, digits or hyphens")
	}
	return nil
}

func (u Upstream) validate() error {
	address, err := url.Parse(u.URL)
	switch {
	case err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" || address.User != nil:
		return fault.Invalid("url", "must be an http:// or https:// address without a password; a command can be set only with --mcp-commands")
	case u.OAuth != nil && u.OAuth.ClientSecret != "" && (u.OAuth.ClientID == "" || u.OAuth.Issuer == ""):
		return fault.Invalid("oauth.clientSecret", "needs clientId and issuer beside it")
	}
	return u.validateName()
}

// withSecrets checks u and resolves what it leaves hidden. Secrets are kept only
// for the same address, so that nobody can have them sent elsewhere.
func (u Upstream) withSecrets(previous Stored) (Stored, error) {
	if u.URL != previous.URL {
		previous = Stored{}
	}
	reveal := func(field string, value secret.Text, kept string) (string, error) {
		if value != secret.Hidden {
			return string(value), nil
		}
		if kept == "" {
			return "", fault.Invalid(field, "needs its value: none is stored for this address")
		}
		return kept, nil
	}
	s := Stored{u, Secrets{Headers: map[string]string{}}}
	for name, hidden := range u.Headers {
		value, err := reveal("headers."+name, hidden, previous.Secrets.Headers[name])
		if err != nil {
			return s, err
		}
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) || strings.HasPrefix(strings.ToLower(name), "mcp-") {
			return s, fault.Invalid("headers", "%.40q must be a header's name, not one of the protocol's own, with one line as its value", name)
		}
		s.Secrets.Headers[name] = value
	}
	if u.OAuth == nil {
		return s, u.validate()
	}
	var kept Secrets
	if was := previous.OAuth; was != nil && was.ClientID == u.OAuth.ClientID && was.Issuer == u.OAuth.Issuer {
		kept = previous.Secrets
	}
	var err error
	s.Secrets.Grant = kept.Grant
	s.Secrets.ClientSecret, err = reveal("oauth.clientSecret", u.OAuth.ClientSecret, kept.ClientSecret)
	return s, cmp.Or(err, u.validate())
}
