// Package agentfile is a whole agent as one YAML file without secrets.
//
//	file, err := agentfile.Decode(content)
//	result, err := file.Apply(ctx, registry, agentfile.Options{Secret: os.Getenv, By: revision})
package agentfile

import (
	"cmp"
	"slices"
	"strings"

	"sahayak/internal/agent"
	"sahayak/internal/fault"
	"sahayak/internal/policy"
	"sahayak/internal/tool"
	"sahayak/internal/yamlfile"
)

// Format is the version of the file's layout.
const Format = 1

// MaxBytes is the size of the largest file.
const MaxBytes = yamlfile.MaxBytes

// File is an agent, less what belongs to one installation: its version, its FAQs'
// ids, its credentials and its kill switch.
type File struct {
	Format   int               `json:"format" required:"true"`
	ID       string            `json:"id" required:"true"`
	Settings agent.Settings    `json:"settings"`
	Policy   policy.Definition `json:"policy,omitzero"`
	FAQs     []FAQ             `json:"faqs,omitempty"`
	Intents  []agent.Intent    `json:"intents,omitempty"`
	Tools    []tool.Definition `json:"tools,omitempty"`
}

// FAQ is an agent.FAQ that is known by its question.
type FAQ struct {
	ID             string   `json:"-"`
	Question       string   `json:"question" required:"true" maxLength:"1000"`
	Answer         string   `json:"answer" required:"true" maxLength:"10000"`
	AnswerHinglish string   `json:"answerHinglish,omitempty" maxLength:"10000"`
	AnswerHindi    string   `json:"answerHindi,omitempty" maxLength:"10000"`
	Phrasings      []string `json:"phrasings,omitempty" maxItems:"500"`
}

// Encode writes an agent's file. Equal agents give equal bytes.
func Encode(d *agent.Definition) ([]byte, error) {
	f := File{Format: Format, ID: d.ID, Settings: writtenSettings(d.Settings), Policy: d.Policy}
	for _, in := range d.Intents {
		f.Intents = append(f.Intents, writtenIntent(in))
	}
	f.Policy.Halted = false
	for _, t := range d.Tools {
		if tool.IsBuiltIn(t.Name) {
			t.Parameters = nil // they are fixed
		}
		f.Tools = append(f.Tools, t)
	}
	for _, faq := range d.FAQs {
		faq.Tidy()
		f.FAQs = append(f.FAQs, FAQ(faq))
	}
	slices.SortFunc(f.FAQs, func(a, b FAQ) int { return strings.Compare(a.Question, b.Question) })
	return yamlfile.Marshal(withReferences(f))
}

// A nil list would be written as null, which is read as the default: an empty one.
func writtenSettings(s agent.Settings) agent.Settings {
	s.AllowedOrigins = append([]string{}, s.AllowedOrigins...)
	return s
}

func writtenIntent(in agent.Intent) agent.Intent {
	in.Examples = append([]string{}, in.Examples...)
	return in
}

// Decode reads a file. What it leaves out has its default. Apply checks the rest:
// that the parts fit together.
func Decode(content []byte) (*File, error) {
	f := &File{Settings: agent.DefaultSettings()}
	if err := yamlfile.Unmarshal(content, f, agent.NewIntent(), tool.NewDefinition()); err != nil {
		return nil, err
	}
	switch {
	case f.Format != Format:
		return nil, fault.Invalid("format", "this Sahayak reads format %d, not %d", Format, f.Format)
	case f.Settings.Name == "":
		return nil, fault.Invalid("settings.name", "is required")
	case f.Policy.Halted:
		return nil, fault.Invalid("policy.halted", "a file does not move the kill switch: set it in the dashboard or by PUT /api/policy")
	}
	err := cmp.Or(
		agent.CheckID(f.ID),
		distinct("intents", f.Intents, agent.Intents.Key, func(name string) string { return strings.ToLower(strings.TrimSpace(name)) }),
		distinct("tools", f.Tools, agent.Tools.Key, strings.TrimSpace),
		distinct("faqs", f.FAQs, func(faq FAQ) string { return faq.Question }, agent.Sameness),
		f.checkReferences(),
	)
	if err != nil {
		return nil, err
	}
	return f, nil
}

// distinct refuses two items whose names fold to the same.
func distinct[T any](field string, items []T, name func(T) string, fold func(string) string) error {
	seen := make(map[string]bool, len(items))
	for _, item := range items {
		folded := fold(name(item))
		if seen[folded] {
			return fault.Invalid(field, "%.100q is there twice", name(item))
		}
		seen[folded] = true
	}
	return nil
}
