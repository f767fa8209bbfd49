package agent

import (
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"sahayak/internal/fault"
	"sahayak/internal/guard/safety"
	"sahayak/internal/reply"
)

// Unsure is what an agent does with a message below its confidence threshold.
type Unsure string

// Clarify asks once what was meant, and then escalates.
const (
	Clarify        Unsure = "clarify"
	EscalateAtOnce Unsure = "escalate"
)

// Settings are an agent's own choices.
type Settings struct {
	Name                string          `json:"name"`
	Public              bool            `json:"public" doc:"Takes messages without a key, rate-limited."`
	SafetyMode          safety.Mode     `json:"safetyMode" enum:"strict,balanced,permissive"`
	ConfidenceThreshold float64         `json:"confidenceThreshold" doc:"Below it, no tool runs."`
	WhenUnsure          Unsure          `json:"whenUnsure" enum:"clarify,escalate"`
	HumanOnly           bool            `json:"humanOnly" doc:"Sends every conversation to people."`
	SystemPrompt        string          `json:"systemPrompt" maxLength:"20000" doc:"For a language model, if the agent has one."`
	LanguageModel       *LanguageModel  `json:"languageModel,omitempty" doc:"Without one, nothing is sent to a model."`
	AllowedOrigins      []string        `json:"allowedOrigins" maxItems:"100" doc:"The sites whose pages may call the agent, such as https://shop.example.com."`
	Hours               *Hours          `json:"hours,omitempty" doc:"When staff are at work. Without hours the bot names no time."`
	Replies             reply.Overrides `json:"replies,omitempty" doc:"Own wording for the bot's lines."`
}

// DefaultSettings returns the settings of a new agent, which has no name yet.
func DefaultSettings() Settings {
	return Settings{SafetyMode: safety.Balanced, ConfidenceThreshold: 0.7, WhenUnsure: Clarify, AllowedOrigins: []string{}}
}

// AllowsOrigin reports whether pages of a site may call the agent.
func (s Settings) AllowsOrigin(origin string) bool {
	return slices.ContainsFunc(s.AllowedOrigins, func(allowed string) bool {
		return allowed == "*" || strings.EqualFold(strings.TrimSuffix(allowed, "/"), origin)
	})
}

// CheckThreshold validates a confidence threshold.
func CheckThreshold(threshold float64) error {
	if threshold >= 0 && threshold <= 1 {
		return nil
	}
	return fault.Invalid("confidenceThreshold", "must be between 0 and 1, not %v", threshold)
}

// CheckSafetyMode validates a safety mode that came in the named field.
func CheckSafetyMode(field string, mode safety.Mode) error {
	if mode.Valid() {
		return nil
	}
	return fault.Invalid(field, "the safety mode must be strict, balanced or permissive, not %.40q", mode)
}

func (s Settings) validate() error {
	if err := checkText("name", s.Name, 100); err != nil {
		return err
	}
	if err := CheckSafetyMode("safetyMode", s.SafetyMode); err != nil {
		return err
	}
	if err := CheckThreshold(s.ConfidenceThreshold); err != nil {
		return err
	}
	if s.WhenUnsure != Clarify && s.WhenUnsure != EscalateAtOnce {
		return fault.Invalid("whenUnsure", "must be clarify or escalate")
	}
	for _, origin := range s.AllowedOrigins {
		if !isOrigin(origin) {
			return fault.Invalid("allowedOrigins", "%.100q is not a site: write it as https://shop.example.com, with no path", origin)
		}
	}
	if err := s.LanguageModel.validate(); err != nil {
		return err
	}
	return s.Replies.Validate()
}

func isOrigin(s string) bool {
	u, err := url.Parse(s)
	return s == "*" || err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" &&
		!strings.ContainsAny(u.Host, "*;,'\"") && strings.EqualFold(strings.TrimSuffix(s, "/"), u.Scheme+"://"+u.Host)
}

// checkText requires a field to be neither blank nor over-long.
func checkText(field, value string, maxLength int) error {
	if strings.TrimSpace(value) == "" {
		return fault.Invalid(field, "must not be empty")
	}
	if len(value) > maxLength && utf8.RuneCountInString(value) > maxLength {
		return fault.Invalid(field, "must have at most %d characters", maxLength)
	}
	return nil
}
