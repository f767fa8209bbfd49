// Package tool describes the things that can be done on a customer's behalf,
// and does them. Only the gate runs a tool.
package tool

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"

	"sahayak/internal/fault"
	"sahayak/internal/httpcall"
	"sahayak/internal/order/connector"
	"sahayak/internal/reply"
	"sahayak/internal/secret"
)

// Category is how much harm a tool can do. The gate decides by it.
type Category string

// The categories, least harmful first.
const (
	ReadOnly           Category = "read_only"
	InternalWrite      Category = "internal_write"
	ExternalSideEffect Category = "external_side_effect"
	Financial          Category = "financial"
	Destructive        Category = "destructive"
)

// Categories lists them all.
var Categories = []Category{ReadOnly, InternalWrite, ExternalSideEffect, Financial, Destructive}

const (
	maxTimeoutMs = 30_000
	maxRetries   = 5
)

// validName is the narrowest rule among the clients that list tools.
var validName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

// Definition is a tool as an operator configures it.
type Definition struct {
	Name        string               `json:"name"`
	Description string               `json:"description,omitempty" maxLength:"2000"`
	Category    Category             `json:"category" enum:"read_only,internal_write,external_side_effect,financial,destructive"`
	Enabled     bool                 `json:"enabled"`
	TimeoutMs   int                  `json:"timeoutMs" doc:"For each attempt."`
	Retries     int                  `json:"retries" doc:"Further attempts after a failure that may pass."`
	Parameters  json.RawMessage      `json:"parameters,omitempty" doc:"A JSON Schema of type object for the arguments."`
	Request     *httpcall.Template   `json:"request,omitempty" doc:"The call that an HTTP tool makes."`
	Reply       reply.Text           `json:"reply,omitzero" doc:"What an HTTP tool tells the customer. {a.b} is a field of the response, or an argument."`
	Source      *connector.Config    `json:"source,omitempty" doc:"Where order_lookup looks. Without one it uses imported orders."`
	Remote      *Remote              `json:"remote,omitempty" doc:"The tool of an MCP server that this one stands for."`
	Sample      bool                 `json:"sample,omitempty" doc:"One of the demo's tools, which act on sample data only."`
	ActionWords []string             `json:"actionWords,omitempty" maxItems:"100" doc:"Phrases by which the local planner knows that a goal wants the tool. By default, its name."`
	Credentials httpcall.Credentials `json:"credentials,omitempty" doc:"Stored encrypted and read back as (hidden)."`
}

// NewDefinition returns the defaults for a new tool.
func NewDefinition() Definition { return Definition{Enabled: true, TimeoutMs: 3000, Retries: 2} }

// Validate checks everything but the schema, which Build compiles.
func (d Definition) Validate() error {
	switch {
	case !validName.MatchString(d.Name):
		return fault.Invalid("name", "must be 1 to 64 letters, digits, hyphens or underscores")
	case !slices.Contains(Categories, d.Category):
		return fault.Invalid("category", "must be one of %v", Categories)
	case d.TimeoutMs < 1 || d.TimeoutMs > d.longestTimeoutMs():
		return fault.Invalid("timeoutMs", "must be between 1 and %d", d.longestTimeoutMs())
	case d.Retries < 0 || d.Retries > maxRetries:
		return fault.Invalid("retries", "must be between 0 and %d", maxRetries)
	case d.Source != nil && d.Name != OrderLookup:
		return fault.Invalid("source", "only %s has one", OrderLookup)
	}
	for name, value := range d.Credentials {
		if value == secret.Hidden || value == "" {
			return fault.Invalid("credentials."+name, "needs its value: none is stored for this address")
		}
	}
	if d.Remote != nil {
		return d.validateRemote()
	}
	if d.Sample {
		return d.validateSample()
	}
	if builtIn, ok := builtIns[d.Name]; ok {
		return d.validateBuiltIn(builtIn)
	}
	if d.Request == nil {
		return fault.Invalid("request", "is needed: give the method and url to call")
	}
	return d.Request.Validate("request", d.arguments().names(), d.Credentials)
}

// KeepCredentials fills in the credentials that an update left hidden. They are
// kept only for the same scheme and host, so that nobody can have them sent
// elsewhere, or unencrypted.
func (d *Definition) KeepCredentials(stored Definition) {
	if d.Source == nil && d.Request == nil {
		d.Credentials = nil
	}
	if d.origin() != stored.origin() {
		return
	}
	for name, value := range d.Credentials {
		if kept, ok := stored.Credentials[name]; ok && value == secret.Hidden {
			d.Credentials[name] = kept
		}
	}
}

// RequiredArguments lists the arguments that the schema demands.
func (d Definition) RequiredArguments() []string { return d.arguments().Required }

// origin is the scheme, host and port to which the credentials are sent.
func (d Definition) origin() string {
	var target httpcall.Template
	switch {
	case d.Source != nil && d.Source.Kind == connector.HTTP && d.Source.Request != nil:
		target = *d.Source.Request
	case d.Source != nil:
		target.URL = d.Source.BaseURL
	case d.Request != nil:
		target = *d.Request
	}
	scheme, _, _ := strings.Cut(target.URL, "://")
	return strings.ToLower(scheme) + "://" + target.Host()
}

func (d Definition) timeout() time.Duration { return time.Duration(d.TimeoutMs) * time.Millisecond }
