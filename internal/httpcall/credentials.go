package httpcall

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"sahayak/internal/fault"
	"sahayak/internal/secret"
)

const (
	credentialPrefix = "credentials."
	// A shorter value keeps no secret, and would be found inside ordinary text.
	minSecretBytes = 4
)

// Credentials are a tool's secrets, by name.
type Credentials map[string]secret.Text

// Require checks that each named credential is set and can be sent.
func (c Credentials) Require(names ...string) error {
	for _, name := range names {
		switch value := string(c[name]); {
		case value == "" || value == secret.Hidden:
			return fault.Invalid(credentialPrefix+name, "is required")
		case value != strings.TrimSpace(value) || strings.ContainsFunc(value, unicode.IsControl):
			return fault.Invalid(credentialPrefix+name, "must be one line, with no space at either end")
		}
	}
	return nil
}

// Scrub hides each credential that a server has echoed in text, as it was sent
// or encoded for a URL, JSON or base64.
func (c Credentials) Scrub(text []byte) []byte {
	return []byte(c.Scrubber().Replace(string(text)))
}

// Scrubber returns what Scrub applies, for use on many strings. Scrubbing the
// values from Flatten also catches a credential behind any JSON escape.
func (c Credentials) Scrubber() *strings.Replacer {
	var forms []string
	for _, credential := range c {
		if len(credential) >= minSecretBytes {
			forms = append(forms, encodings(string(credential))...)
		}
	}
	// The longest goes first, since one credential may begin with another.
	slices.SortFunc(forms, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, form := range forms {
		pairs = append(pairs, form, secret.Hidden)
	}
	return strings.NewReplacer(pairs...)
}

var minimalJSON = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func encodings(value string) []string {
	quoted, _ := json.Marshal(value) // a string cannot fail
	inJSON := minimalJSON.Replace(value)
	return []string{
		value, Escape(value), url.QueryEscape(value), url.PathEscape(value),
		inJSON, strings.ReplaceAll(inJSON, "/", `\/`), string(quoted[1 : len(quoted)-1]),
		base64.RawStdEncoding.EncodeToString([]byte(value)),
	}
}
