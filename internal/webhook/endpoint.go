package webhook

import (
	"crypto/rand"
	"encoding/base64"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"sahayak/internal/fault"
	"sahayak/internal/httpcall"
)

// rotationOverlap is how long a replaced secret still signs.
const rotationOverlap = 24 * time.Hour

// Settings are what an operator chooses for an Endpoint.
type Settings struct {
	URL         string   `json:"url"`
	Description string   `json:"description,omitempty" maxLength:"200"`
	Events      []Type   `json:"events" maxItems:"100" doc:"The types to send. With none, all are sent."`
	Agents      []string `json:"agents" maxItems:"100" doc:"The agents whose events to send. With none, all."`
	Enabled     bool     `json:"enabled" doc:"Turns false when the endpoint answers 410."`
}

// DefaultSettings returns the settings of a new endpoint, which has no URL yet.
func DefaultSettings() Settings { return Settings{Events: []Type{}, Agents: []string{}, Enabled: true} }

func (s Settings) validate() error {
	for _, kind := range s.Events {
		if !slices.Contains(Types, kind) {
			return fault.Invalid("events", "%.40q is not one of %v", kind, Types)
		}
	}
	_, err := httpcall.ParseURL("url", s.URL)
	return err
}

// Wants reports whether the event is to be sent to the endpoint.
func (s Settings) Wants(event Event) bool {
	return s.Enabled && (len(s.Events) == 0 || slices.Contains(s.Events, event.Type)) &&
		(len(s.Agents) == 0 || slices.Contains(s.Agents, event.AgentID))
}

// Endpoint is an address that events are sent to.
type Endpoint struct {
	ID string `json:"id" readOnly:"true"`
	Settings
	CreatedAt time.Time `json:"createdAt" readOnly:"true"`
	Secrets   Secrets   `json:"-"`
}

// Secrets sign an endpoint's deliveries. They are stored encrypted.
type Secrets struct {
	Current       string
	Previous      string
	PreviousUntil time.Time
}

func newSecret() string {
	key := make([]byte, 32)
	rand.Read(key)
	return "whsec_" + base64.StdEncoding.EncodeToString(key)
}

func (s Secrets) rotated(now time.Time) Secrets {
	return Secrets{Current: newSecret(), Previous: s.Current, PreviousUntil: now.Add(rotationOverlap)}
}

// sign returns the headers of one attempt.
func (s Secrets) sign(id string, body []byte, now time.Time) (http.Header, error) {
	secrets := []string{s.Current}
	if now.Before(s.PreviousUntil) {
		secrets = append(secrets, s.Previous)
	}
	signatures := make([]string, len(secrets))
	for i, secret := range secrets {
		signer, err := standardwebhooks.NewWebhook(secret)
		if err == nil {
			signatures[i], err = signer.Sign(id, now, body)
		}
		if err != nil {
			return nil, err
		}
	}
	header := http.Header{"Content-Type": {"application/json"}}
	header.Set(standardwebhooks.HeaderWebhookID, id)
	header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	header.Set(standardwebhooks.HeaderWebhookSignature, strings.Join(signatures, " "))
	return header, nil
}
