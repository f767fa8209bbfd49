// Package inspect reads decoded JSON, such as a tool's arguments or its result,
// for secrets, personal data and instructions aimed at a model.
package inspect

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"sahayak/internal/guard/pii"
	"sahayak/internal/guard/safety"
	"sahayak/internal/nlu/text"
)

// Report is what a value holds, and the value without it.
type Report struct {
	// Findings has each type once: secret_KIND, pii_KIND or prompt_injection.
	Findings []safety.Finding
	Masked   any
	// Injected means that some text tries to instruct a model, and Secret that
	// there was a credential.
	Injected, Secret bool
}

// Value inspects every name, text and number in a value.
func Value(value any) Report {
	in := inspector{Report: Report{Findings: []safety.Finding{}}, thorough: true}
	in.Masked = in.value(value)
	return in.Report
}

// Mask returns a copy of a value without its secrets and personal data.
func Mask[T any](value T) T {
	masked, _ := new(inspector).value(value).(T)
	return masked
}

type inspector struct {
	Report
	// thorough also looks for instructions, and keeps findings.
	thorough bool
}

func (in *inspector) value(value any) any {
	switch v := value.(type) {
	case string:
		return in.text(v)
	case float64:
		// A phone or a card may be written as a number.
		if v >= 1e9 && v < 1e19 && v == math.Trunc(v) {
			digits := strconv.FormatFloat(v, 'f', 0, 64)
			if masked := in.text(digits); masked != digits {
				return masked
			}
		}
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = in.value(item)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(v))
		for _, name := range slices.Sorted(maps.Keys(v)) {
			field := in.value(v[name])
			if s, isText := field.(string); isText && s != "" && namesSecret(name) {
				field = secretLabel
				in.noteSecret("credential")
			}
			fields[in.text(name)] = field
		}
		return fields
	}
	return value
}

func (in *inspector) text(s string) string {
	s = maskSecrets(s, in.noteSecret)
	m := text.Analyze(s)
	personal := pii.Find(m)
	if in.thorough {
		for _, finding := range safety.Check(m, personal, safety.Balanced).Findings {
			// Code, spam and rudeness are ordinary content in a tool's result.
			injected := finding.Type == safety.PromptInjection
			if in.Injected = in.Injected || injected; injected || strings.HasPrefix(finding.Type, "pii_") {
				in.note(finding)
			}
		}
	}
	if len(personal) == 0 {
		return s
	}
	return keepLayout(s, pii.Mask(m.Text, personal))
}

func (in *inspector) noteSecret(kind string) {
	in.Secret = true
	in.note(safety.Finding{Type: "secret_" + kind, Risk: safety.High})
}

func (in *inspector) note(finding safety.Finding) {
	if in.thorough && !slices.Contains(in.Findings, finding) {
		in.Findings = append(in.Findings, finding)
	}
}
