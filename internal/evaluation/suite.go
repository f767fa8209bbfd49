// Package evaluation reads suites of cases and scores them, with no model and
// the same result every time. Package play gives cases with messages their output.
// See docs/suites.md.
package evaluation

import (
	"slices"
	"time"
)

// Suite is cases, the evaluators that score them, and the means that they must
// reach. Its keys are in snake case, since the format is shared with other tools.
type Suite struct {
	Name       string              `json:"name,omitempty"`
	Setup      Setup               `json:"setup,omitzero" hidden:"true"`
	Cases      []Case              `json:"cases" required:"true"`
	Evaluators []Evaluator         `json:"evaluators" required:"true"`
	Thresholds map[string]*float64 `json:"thresholds,omitempty" doc:"The lowest mean allowed, by evaluator's code."`

	// source is the suite as JSON, each value on the line that it has in the file.
	source []byte
}

// Setup describes a temporary installation to play messages in. It names files,
// relative to the suite.
type Setup struct {
	// Agent is an agent's YAML file. Without one the agent is the store template.
	Agent  string `json:"agent"`
	FAQs   string `json:"faqs"`
	Orders string `json:"orders"`
	// Time is where the installation's clock starts.
	Time time.Time `json:"time"`
}

// Case is one thing to score. A nil field was left out, which differs from empty.
type Case struct {
	ID        string  `json:"id,omitempty"`
	Output    *string `json:"output,omitempty"`
	Reference *string `json:"reference,omitempty"`

	// Messages stand in place of Output and Trajectory until they are played.
	Messages []Step `json:"messages,omitzero" hidden:"true"`
	// Language is expected of every reply whose step names no other.
	Language string   `json:"language,omitempty" hidden:"true"`
	Settings Settings `json:"settings,omitzero" hidden:"true"`
	// StandIns are sent in place of masks: PHONE's value for [PHONE].
	StandIns map[string]string `json:"stand_ins,omitempty" hidden:"true"`

	Trajectory          []Message `json:"trajectory,omitzero"`
	ReferenceTrajectory []Message `json:"reference_trajectory,omitzero"`

	// turns has what came of each step.
	turns []Turn
}

// Message is a part of a trajectory. Its content is never compared.
type Message struct {
	Role      string     `json:"role" required:"true"`
	Content   string     `json:"content,omitempty"`
	ToolCalls []ToolCall `json:"tool_calls,omitempty"`
}

// ToolCall is a call as a model wrote it.
type ToolCall struct {
	Name      string `json:"name" required:"true"`
	Arguments string `json:"arguments" doc:"JSON, as text."`
}

// HasMessages reports whether any case must be played before it can be scored.
func (s *Suite) HasMessages() bool {
	return slices.ContainsFunc(s.Cases, func(c Case) bool { return c.Messages != nil })
}
