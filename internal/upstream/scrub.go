package upstream

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"

	"sahayak/internal/httpcall"
	"sahayak/internal/secret"
)

// minSecretBytes tells a credential from a setting, such as a tenant's name.
const minSecretBytes = 16

// secretVariable tells a command's credentials from its paths and addresses.
var secretVariable = regexp.MustCompile(`(?i)key|token|secret|passw|credential`)

// scrub hides the upstream's credentials in something that it has sent.
func (s *server) scrub(text []byte) []byte {
	known := httpcall.Credentials{}
	add := func(value string) {
		for word := range strings.FieldsSeq(value) {
			if len(word) >= minSecretBytes {
				known[word] = secret.Text(word)
			}
		}
	}
	for _, value := range s.secrets.Headers {
		add(value)
	}
	if grant := s.grant.Load(); grant != nil {
		add(grant.Token.AccessToken)
	}
	if s.command != nil {
		for name, value := range s.command.Env {
			if secretVariable.MatchString(name) {
				add(value)
			}
		}
	}
	if len(known) == 0 {
		return text
	}
	return known.Scrub(text)
}

// scrubbed is scrub for a decoded message. One that scrubbing breaks comes back empty.
func scrubbed[T any](s *server, message *T) *T {
	encoded, _ := json.Marshal(message) // it was decoded from JSON
	clean := s.scrub(encoded)
	if bytes.Equal(clean, encoded) {
		return message
	}
	message = new(T)
	_ = json.Unmarshal(clean, message)
	return message
}
