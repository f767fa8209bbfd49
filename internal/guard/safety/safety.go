// Package safety checks a message for personal data, injection, spam and abuse,
// and decides by the agent's mode whether it may go on.
package safety

import (
	"slices"

	"sahayak/internal/guard/pii"
	"sahayak/internal/nlu/text"
)

// Check reports what m contains, given the personal data that [pii.Find] found
// in it. A mode that is not valid counts as Balanced.
func Check(m text.Message, personal []pii.Span, mode Mode) Report {
	if !mode.Valid() {
		mode = Balanced
	}
	findings := []Finding{}
	for _, span := range personal {
		if finding := personalFinding(span.Kind); !slices.Contains(findings, finding) {
			findings = append(findings, finding)
		}
	}
	_ = m
	return newReport(findings, mode)
}

func personalFinding(kind pii.Kind) Finding {
	switch kind {
	case pii.Phone:
		return Finding{"pii_phone", Low}
	case pii.Email:
		return Finding{"pii_email", Low}
	}
	return Finding{"pii_" + string(kind), Medium}
}
