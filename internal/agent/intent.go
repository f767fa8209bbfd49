package agent

import (
	"slices"
	"strings"

	"sahayak/internal/fault"
	"sahayak/internal/reply"
	"sahayak/internal/ticket"
	"sahayak/internal/tool"
)

const (
	maxIntentName = 100
	maxExample    = 2000
)

// Action is what a turn does.
type Action string

// An intent has one of the first three; only the safety check blocks.
const (
	Answer   Action = "answer"
	ToolCall Action = "tool_call"
	Escalate Action = "escalate"
	Block    Action = "block"
)

// FAQUse says when a matching FAQ takes the place of an intent's action.
type FAQUse string

// FAQGeneral lets an FAQ answer "can orders be cancelled?" but not "cancel my
// order".
const (
	FAQFirst   FAQUse = "first"
	FAQGeneral FAQUse = "general"
	FAQNever   FAQUse = "never"
)

// Report is what to tell of an order that was looked up.
type Report string

// The things that can be told of an order.
const (
	ReportStatus  Report = "status"
	ReportArrival Report = "arrival"
	ReportRefund  Report = "refund"
)

// Intent is something that customers want, and what the bot does about it.
type Intent struct {
	Name     string     `json:"name"`
	Label    reply.Text `json:"label,omitzero" doc:"A short name for customers, used in confirmations and suggestions."`
	Examples []string   `json:"examples"`
	Action   Action     `json:"action" enum:"answer,tool_call,escalate"`
	FAQ      FAQUse     `json:"faq" enum:"first,general,never" doc:"When a matching FAQ answers instead: always, for general questions, or never."`
	Reply    reply.Text `json:"reply,omitzero" doc:"The answer, or the words before a handoff."`

	Tool        string          `json:"tool,omitempty"`
	Inputs      []Input         `json:"inputs,omitempty" maxItems:"20" doc:"What to collect before calling the tool."`
	Confirm     bool            `json:"confirm,omitempty" doc:"Ask for a yes before calling the tool."`
	ActionWords []string        `json:"actionWords,omitempty" maxItems:"100" doc:"Words that call the request off when negated: 'cancel' in \"don't cancel\"."`
	Report      Report          `json:"report,omitempty" enum:"status,arrival,refund" doc:"What to tell of the order. An answer intent that has one answers from the conversation's order."`
	Priority    ticket.Priority `json:"priority,omitempty" enum:"low,normal,high,urgent" doc:"Of the tickets that it opens."`
}

// NewIntent returns the defaults for a new intent.
func NewIntent() Intent { return Intent{Action: Answer, FAQ: FAQGeneral, Examples: []string{}} }

// NeedsOrder reports whether the intent is about one of the customer's orders.
func (in *Intent) NeedsOrder() bool {
	return in.Report != "" || slices.ContainsFunc(in.Inputs, func(input Input) bool { return input.Kind == InputOrder })
}

// CheckNameIsDistinct refuses a name that an import could not tell from another's,
// since imports ignore letter case and surrounding spaces.
func (d *Definition) CheckNameIsDistinct(in Intent) error {
	if in.Name != strings.TrimSpace(in.Name) {
		return fault.Invalid("name", "must not start or end with a space")
	}
	for _, other := range d.Intents {
		if other.Name != in.Name && strings.EqualFold(other.Name, in.Name) {
			return &fault.Error{Code: fault.CodeConflict, Field: "name", Message: "differs only in letter case from the intent " + other.Name}
		}
	}
	return nil
}

func (in *Intent) validate(d *Definition) error {
	if err := checkText("name", in.Name, maxIntentName); err != nil {
		return err
	}
	for _, example := range in.Examples {
		if err := checkText("examples", example, maxExample); err != nil {
			return err
		}
	}
	switch {
	case !slices.Contains([]Action{Answer, ToolCall, Escalate}, in.Action):
		return fault.Invalid("action", "must be answer, tool_call or escalate")
	case !slices.Contains([]FAQUse{FAQFirst, FAQGeneral, FAQNever}, in.FAQ):
		return fault.Invalid("faq", "must be first, general or never")
	case !slices.Contains([]Report{"", ReportStatus, ReportArrival, ReportRefund}, in.Report):
		return fault.Invalid("report", "must be status, arrival or refund")
	case in.Priority != "" && in.Priority.Rank() < 0:
		return fault.Invalid("priority", "must be one of %v", ticket.Priorities)
	case in.Action == ToolCall:
		return in.validateCall(d)
	}
	return nil
}

func (in *Intent) validateCall(d *Definition) error {
	called, err := Tools.Get(d, in.Tool)
	if err != nil {
		return fault.Invalid("tool", "the agent has no tool %.64q", in.Tool)
	}
	var names []string
	for _, input := range in.Inputs {
		if err := input.validate(); err != nil {
			return err
		}
		if slices.Contains(names, input.Name) {
			return fault.Invalid("inputs", "%q is listed twice", input.Name)
		}
		names = append(names, input.Name)
	}
	if in.Tool == tool.OrderLookup && !in.NeedsOrder() {
		return fault.Invalid("inputs", "%s needs an input of kind order", tool.OrderLookup)
	}
	for _, required := range called.RequiredArguments() {
		if !tool.IsBuiltIn(in.Tool) && !slices.Contains(names, required) {
			return fault.Invalid("inputs", "%s requires the argument %q, which no input collects", in.Tool, required)
		}
	}
	return nil
}
