package safety

import "slices"

// Risk is how serious a finding is.
type Risk string

// The risks.
const (
	Low    Risk = "low"
	Medium Risk = "medium"
	High   Risk = "high"
)

// The types of finding. Personal data has "pii_" and its kind, as in "pii_card".
const (
	SQLInjection      = "sql_injection"
	CommandInjection  = "command_injection"
	TemplateInjection = "template_injection"
	ScriptInjection   = "script_injection"
	PromptInjection   = "prompt_injection"
	Spam              = "spam"
	Frustration       = "frustration"
	Profanity         = "profanity"
	Slur              = "slur"
	Threat            = "threat"
)

// Finding is one kind of problem in a message. It never holds the matched text.
type Finding struct {
	Type string `json:"type"`
	Risk Risk   `json:"risk"`
}

// Status is the outcome of a check.
type Status string

// The statuses.
const (
	Passed  Status = "passed"  // nothing was found
	Flagged Status = "flagged" // something was found, and the mode lets it through
	Blocked Status = "blocked"
)

// Report is the result of checking one message.
type Report struct {
	Status    Status    `json:"status"`
	Mode      Mode      `json:"mode"`
	RiskScore float64   `json:"riskScore"` // from 0 to 1
	Findings  []Finding `json:"findings"`  // each type at most once; never nil
}

// Threat reports whether the message threatens violence, which a person must
// see whether or not it is blocked.
func (r Report) Threat() bool {
	return slices.Contains(r.Findings, Finding{Threat, High})
}

// The score of one finding of each risk, in tenths so that comparisons are exact.
const (
	lowScore    = 2
	mediumScore = 5
	highScore   = 8
	fullScore   = 10
)

// score starts from the worst finding and adds a tenth for each further medium
// or high one, but never climbs to the next risk's score.
func score(findings []Finding) int {
	var medium, high int
	for _, finding := range findings {
		switch finding.Risk {
		case Medium:
			medium++
		case High:
			high++
		}
	}
	switch {
	case high > 0:
		return min(highScore+high+medium-1, fullScore)
	case medium > 0:
		return min(mediumScore+medium-1, highScore-1)
	case len(findings) > 0:
		return lowScore
	}
	return 0
}

func newReport(findings []Finding, mode Mode) Report {
	tenths := score(findings)
	report := Report{Status: Passed, Mode: mode, RiskScore: float64(tenths) / fullScore, Findings: findings}
	if mode.blocks(tenths) {
		report.Status = Blocked
	} else if len(findings) > 0 {
		report.Status = Flagged
	}
	return report
}
