package agent

import (
	"regexp"
	"slices"

	"sahayak/internal/fault"
	"sahayak/internal/reply"
)

// InputKind says how an input is recognised.
type InputKind string

// An InputOrder is also checked to be the customer's own.
const (
	InputOrder   InputKind = "order"
	InputText    InputKind = "text"
	InputNumber  InputKind = "number"
	InputPhone   InputKind = "phone"
	InputEmail   InputKind = "email"
	InputChoice  InputKind = "choice"
	InputPattern InputKind = "pattern"
)

var inputKinds = []InputKind{InputOrder, InputText, InputNumber, InputPhone, InputEmail, InputChoice, InputPattern}

// Input is one argument that the bot asks the customer for.
type Input struct {
	Name    string     `json:"name" doc:"The tool argument that it fills."`
	Kind    InputKind  `json:"kind" enum:"order,text,number,phone,email,choice,pattern"`
	Prompt  reply.Text `json:"prompt,omitzero" doc:"The question. An order needs none."`
	Choices []string   `json:"choices,omitempty" maxItems:"20"`
	Pattern string     `json:"pattern,omitempty" maxLength:"200" doc:"A regular expression (RE2) that finds the value."`
}

func (input Input) validate() error {
	if err := checkText("inputs.name", input.Name, 64); err != nil {
		return err
	}
	switch {
	case !slices.Contains(inputKinds, input.Kind):
		return fault.Invalid("inputs.kind", "must be one of %v", inputKinds)
	case input.Kind != InputOrder && input.Prompt.IsZero():
		return fault.Invalid("inputs.prompt", "%q needs a question to ask", input.Name)
	case input.Kind == InputChoice && len(input.Choices) == 0:
		return fault.Invalid("inputs.choices", "%q needs choices", input.Name)
	case input.Kind == InputPattern:
		if pattern, err := regexp.Compile(input.Pattern); err != nil || pattern.MatchString("") {
			return fault.Invalid("inputs.pattern", "%q needs a regular expression that matches some text", input.Name)
		}
	}
	return nil
}
