package httpcall

import (
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/http/httpguts"

	"sahayak/internal/fault"
	"sahayak/internal/reply"
)

const (
	maxTextBytes = 2000 // of the URL, and of a header
	maxHeaders   = 20
)

var methods = []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}

// secretName matches the headers and parameters that usually carry a secret.
var secretName = regexp.MustCompile(`(?i)authorization|cookie|secret|passw|(token|auth|^key|(api|app|access|auth|consumer|subscription|functions).?key)$`)

// Validate checks the Template, which stands in the named field of a request,
// against the arguments and credentials that it may use. A Template is stored
// and shown in the clear, so it must not hold a secret itself.
func (t Template) Validate(field string, arguments []string, credentials Credentials) error {
	if !slices.Contains(methods, t.method()) {
		return fault.Invalid(field+".method", "must be one of %s", strings.Join(methods, ", "))
	}
	if err := t.validateURL(field+".url", arguments, credentials); err != nil {
		return err
	}
	if len(t.Headers) > maxHeaders {
		return fault.Invalid(field+".headers", "may hold at most %d headers", maxHeaders)
	}
	seen := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(t.Headers)) {
		key := strings.ToLower(name)
		if !httpguts.ValidHeaderFieldName(name) || seen[key] {
			return fault.Invalid(field+".headers", "each name must be given once, without spaces or a colon")
		}
		seen[key] = true
		if err := validateHeader(field+".headers."+name, name, t.Headers[name], credentials); err != nil {
			return err
		}
	}
	return nil
}

// ParseURL reads an address that an operator gave in the named field. Its errors
// do not quote the address, which may hold a secret.
func ParseURL(field, address string) (*url.URL, error) {
	parsed, err := url.Parse(address)
	switch {
	case len(address) > maxTextBytes:
		return nil, fault.Invalid(field, "must have at most %d characters", maxTextBytes)
	case err != nil || parsed.Hostname() == "" || parsed.Scheme != "http" && parsed.Scheme != "https":
		return nil, fault.Invalid(field, "must be a valid address that starts with https:// or http://")
	case parsed.User != nil:
		return nil, fault.Invalid(field, "must not hold a user name or password; store them under credentials")
	case strings.Contains(address, "#") || strings.ContainsFunc(address, unicode.IsSpace):
		return nil, fault.Invalid(field, "must not hold # or a space; write %%23 or %%20")
	}
	return parsed, nil
}

func (t Template) validateURL(field string, arguments []string, credentials Credentials) error {
	origin, _, query := t.parts()
	if strings.Contains(origin, "{") && strings.Contains(origin, "://") {
		return fault.Invalid(field, "may have placeholders only in its path and query, not in its scheme or host")
	}
	if _, err := ParseURL(field, t.URL); err != nil {
		return err
	}
	if strings.ContainsAny(reply.Expand(t.URL, func(string) string { return "" }), "{}") {
		return fault.Invalid(field, "has a brace that is not part of a {placeholder}; write %%7B or %%7D")
	}
	for parameter := range strings.SplitSeq(query, "&") {
		switch name, value, _ := strings.Cut(parameter, "="); {
		case strings.Contains(name, "{"):
			return fault.Invalid(field, "may have a placeholder as a parameter's value, but not as its name")
		case secretName.MatchString(name) && value != "" && !strings.Contains(value, "{"):
			return fault.Invalid(field, "holds a secret; store it under credentials and write %.40s={credentials.NAME}", name)
		}
	}
	for _, name := range reply.Placeholders(t.URL) {
		if key, isCredential := strings.CutPrefix(name, credentialPrefix); isCredential {
			if err := credentials.Require(key); err != nil {
				return err
			}
		} else if !slices.Contains(arguments, name) {
			return fault.Invalid(field, "uses {%s}, which is not one of the arguments %v", name, arguments)
		}
	}
	return nil
}

func validateHeader(field, name, value string, credentials Credentials) error {
	placeholders := reply.Placeholders(value)
	switch {
	case len(name)+len(value) > maxTextBytes || !httpguts.ValidHeaderFieldValue(value):
		return fault.Invalid(field, "must be one line of at most %d characters", maxTextBytes)
	case secretName.MatchString(name) && len(placeholders) == 0:
		return fault.Invalid(field, "holds a secret; store it under credentials and write {credentials.NAME} in its place")
	}
	for _, placeholder := range placeholders {
		key, isCredential := strings.CutPrefix(placeholder, credentialPrefix)
		if !isCredential {
			return fault.Invalid(field, "uses {%s}, but a header may use only {credentials.NAME}", placeholder)
		}
		if err := credentials.Require(key); err != nil {
			return err
		}
	}
	return nil
}
