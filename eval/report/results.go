// Package report holds an evaluation's results, and writes them for a terminal,
// a program, a spreadsheet and a browser.
package report

import (
	"fmt"
	"slices"
	"time"

	"sahayak/eval/metrics"
)

// Results is all that one evaluation found. A part that was not measured is empty.
type Results struct {
	CreatedAt     time.Time `json:"createdAt"`
	Server        string    `json:"server,omitempty"` // empty for a temporary installation
	Agent         string    `json:"agentId"`
	Intents       *Intents  `json:"intents,omitempty"`
	Sets          []Set     `json:"sets,omitempty"`
	Probes        Checks    `json:"probes,omitempty"`
	Conversations Checks    `json:"conversations,omitempty"`
	// Ablation starts with the whole product. All variants have the same figures.
	Ablation []Variant `json:"ablation,omitempty"`
}

// Intents is how well a set of messages was understood.
type Intents struct {
	File            string  `json:"file"`
	TrainingSeconds float64 `json:"trainingSeconds,omitempty"`
	// ByLabel takes the predicted intent as it is. Acting takes any below
	// the threshold of AtThreshold as out of scope.
	ByLabel     metrics.Summary     `json:"byLabel"`
	Acting      metrics.Summary     `json:"whenActing"`
	AtThreshold metrics.Point       `json:"atThreshold"`
	Thresholds  []Threshold         `json:"thresholds"`
	Languages   []metrics.Language  `json:"languages"`
	Classes     []metrics.Class     `json:"perIntent"`
	Calibration metrics.Calibration `json:"calibration"`
	Confusion   []metrics.Cell      `json:"confusion"`
	Curve       []metrics.Point     `json:"curve"`
	Misses      []Case              `json:"misses"`
	Cases       []Case              `json:"-"` // each message at each threshold
}

// Threshold is what the bot did with the messages at one confidence threshold.
type Threshold struct {
	metrics.Point
	Accuracy      metrics.Ratio  `json:"intentAccuracy"`
	Escalation    metrics.Ratio  `json:"escalationRate"`
	Clarification metrics.Ratio  `json:"clarificationRate"`
	ToolSuccess   metrics.Ratio  `json:"toolSuccess"`
	Latency       metrics.Spread `json:"latencyMs"`
}

// Case is one labelled message and its outcome.
type Case struct {
	Text     string `json:"text"`
	Language string `json:"language,omitempty"`
	Expected string `json:"expected"`
	Got      string `json:"got"`
	Right    bool   `json:"right"`
	// Only a case of intents has the rest.
	Threshold  float64 `json:"threshold,omitempty"`
	Confidence float64 `json:"confidence,omitempty"`
	Action     string  `json:"action,omitempty"`
	Latency    float64 `json:"latencyMs,omitempty"`
}

// Set is the result on any labelled set but intents.
type Set struct {
	Title   string  `json:"title"`
	File    string  `json:"file"`
	Figures Figures `json:"figures"`
	Misses  []Case  `json:"misses"`
	Cases   []Case  `json:"-"`
}

// Record keeps a case.
func (s *Set) Record(c Case) {
	s.Cases = append(s.Cases, c)
	if !c.Right {
		s.Misses = append(s.Misses, c)
	}
}

// Figure is a named share from 0 to 1. One that is not a count has no Total.
type Figure struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
	Count int     `json:"count"`
	Total int     `json:"total"`
}

// Percent returns the value as a percentage.
func (f Figure) Percent() string { return percent(f.Value) }

// Basis returns the counts behind the value, if there are any.
func (f Figure) Basis() string {
	if f.Total == 0 {
		return ""
	}
	return fmt.Sprintf("%d of %d", f.Count, f.Total)
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// Figures is a list in order of display.
type Figures []Figure

// Add appends a ratio, unless it had no cases.
func (f *Figures) Add(name string, r metrics.Ratio) {
	if r.Total > 0 {
		*f = append(*f, Figure{name, r.Value(), r.Count, r.Total})
	}
}

// Variant is the product with one part switched off.
type Variant struct {
	Name    string  `json:"name"`
	Figures Figures `json:"figures"`
}

// Status is how a Check went.
type Status string

// A check is skipped if the server has nothing to try it on.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// Check is a behaviour that must hold.
type Check struct {
	Name    string   `json:"name"`
	Status  Status   `json:"status"`
	Details []string `json:"details,omitempty"`
}

// Checks is a list of checks.
type Checks []Check

// With returns the checks that have a status.
func (c Checks) With(status Status) Checks {
	return slices.DeleteFunc(slices.Clone(c), func(check Check) bool { return check.Status != status })
}

// Failures returns the probes and conversations that failed.
func (r *Results) Failures() Checks { return slices.Concat(r.Probes, r.Conversations).With(Failed) }
