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
	note := func(found bool, finding Finding) {
		if found && !slices.Contains(findings, finding) {
			findings = append(findings, finding)
		}
	}
	for _, span := range personal {
		note(true, personalFinding(span.Kind))
	}

	var buffer [64]word // most messages fit, and so stay off the heap
	book := phrases()
	said := book.match(book.read(buffer[:0], m, personal))
	code := findCode(m)

	note(code.sql, Finding{SQLInjection, High})
	note(code.command, Finding{CommandInjection, High})
	note(code.template, Finding{TemplateInjection, High})
	note(code.script, Finding{ScriptInjection, High})
	note(code.chatMarkup || said[promptList] > 0, Finding{PromptInjection, High})
	note(said[threatList] > 0, Finding{Threat, High})
	note(said[slurList] > 0, Finding{Slur, High})
	note(said[profanityList] > 0, Finding{Profanity, Medium})
	note(isSpam(m, said), Finding{Spam, Medium})
	note(said[frustrationList] > 0, Finding{Frustration, Low})
	return newReport(findings, mode)
}

func personalFinding(kind pii.Kind) Finding {
	risk := Medium
	if kind == pii.Phone || kind == pii.Email {
		risk = Low
	}
	return Finding{"pii_" + string(kind), risk}
}
