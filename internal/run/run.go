// Package run is the record of what happened to one request, whichever door it came in by.
package run

import (
	"encoding/json"
	"slices"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/gate"
	"sahayak/internal/guard/grounding"
	"sahayak/internal/guard/safety"
	"sahayak/internal/ident"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/nlu/language"
	"sahayak/internal/ticket"
	"sahayak/internal/tool"
)

// Run is one entry of the log. Personal data in it is masked.
type Run struct {
	ID             ident.ID  `json:"runId"`
	Kind           Kind      `json:"kind" enum:"chat,model,plan,gate,mcp,context,reported"`
	CreatedAt      time.Time `json:"createdAt"`
	Principal      string    `json:"principal,omitempty" doc:"The id of the key or user that called."`
	AgentID        string    `json:"agentId"`
	ConversationID string    `json:"conversationId"`
	Turn           int       `json:"turn" doc:"Counts from 1 within the conversation."`
	SessionLabel   string    `json:"sessionLabel,omitempty" doc:"A session id that the caller made up. Ids that the server gave out are never logged."`
	Test           bool      `json:"test,omitempty"`
	Message        string    `json:"message"`
	Rating         *Rating   `json:"rating,omitempty"`
	// Detail is encoded by the package that owns the kind.
	Detail json.RawMessage `json:"detail,omitempty" doc:"What happened, for every kind but chat. It stands in place of the conversation's and the pipeline's fields."`
	Outcome
	Latency Latency `json:"latencyBreakdown"`
}

// Outcome is what the pipeline made of a message.
type Outcome struct {
	AgentVersion   int            `json:"agentVersion"`
	Classification Classification `json:"intentClassification"`
	Safety         safety.Report  `json:"safetyCheck"`

	Action      agent.Action      `json:"actionDecision" enum:"answer,tool_call,escalate,block"`
	Awaiting    string            `json:"awaiting,omitempty" doc:"What the reply asks for: orderId, verification, confirmation, contact, choice, handoff, or an input's name."`
	Tool        *gate.Invocation  `json:"toolInvocation,omitempty" doc:"The turn's last tool call."`
	EarlierTool []gate.Invocation `json:"earlierToolInvocations,omitempty"`
	TicketID    string            `json:"ticketId,omitempty"`
	Escalation  string            `json:"escalationReason,omitempty"`
	Owner       ticket.Owner      `json:"conversationOwner" enum:"bot,waiting,person"`
	Gap         Gap               `json:"gap,omitempty" enum:"unanswered,unsure"`

	Response    string       `json:"finalResponse"`
	Source      Source       `json:"responseSource" enum:"faq,tool,template,model,clarification,none"`
	FAQID       string       `json:"faqId,omitempty"`
	Suggestions []Suggestion `json:"suggestions,omitempty"`
	ModelSteps  []ModelStep  `json:"modelSteps,omitempty"`
	// goccy/go-json panics on an embedded struct whose last field is left out, so this one stays last.
	Guard grounding.Verdict `json:"hallucinationCheck"`
}

// Calls returns the turn's tool calls, in order.
func (o *Outcome) Calls() []gate.Invocation {
	if o.Tool == nil {
		return nil
	}
	return append(slices.Clip(o.EarlierTool), *o.Tool)
}

// HeldACall reports whether one of the turn's calls was left to await approval.
func (o *Outcome) HeldACall() bool {
	return slices.ContainsFunc(o.Calls(), func(call gate.Invocation) bool { return call.Result.Error == tool.Held })
}

// Classification is what the message was taken to mean.
type Classification struct {
	Intent       string            `json:"intent"`
	Confidence   float64           `json:"confidence"`
	Threshold    float64           `json:"threshold"`
	Language     language.Language `json:"language" enum:"english,hinglish,hindi,other"`
	LanguageName string            `json:"languageName,omitempty" doc:"Names a language that the bot does not speak."`
	Ranking      []intent.Score    `json:"ranking"`
}

// Source says where a reply's words came from.
type Source string

// With FromNobody the bot said nothing, since a person has the conversation.
const (
	FromFAQ           Source = "faq"
	FromTool          Source = "tool"
	FromTemplate      Source = "template"
	FromModel         Source = "model"
	FromClarification Source = "clarification"
	FromNobody        Source = "none"
)

// Gap marks a message that the agent could be taught to handle.
type Gap string

// The bot had no answer, or did not know what was meant.
const (
	Unanswered Gap = "unanswered"
	Unsure     Gap = "unsure"
)

// Suggestion is one thing that the customer may have meant.
type Suggestion struct {
	Text   string `json:"text"`
	FAQID  string `json:"faqId,omitempty"`
	Intent string `json:"intent,omitempty"`
}

// Latency is the time spent in each stage, in milliseconds.
type Latency struct {
	Validation     float64 `json:"validation"`
	Sanitization   float64 `json:"sanitization"`
	ConfigLoad     float64 `json:"configLoad"`
	KnowledgeLoad  float64 `json:"knowledgeLoad"`
	Classification float64 `json:"intentClassification"`
	SafetyCheck    float64 `json:"safetyCheck"`
	Action         float64 `json:"action"`
	ToolExecution  float64 `json:"toolExecution" doc:"The part of action that tools took."`
	Guard          float64 `json:"hallucinationCheck"`
	Logging        float64 `json:"logging" doc:"In the log itself this stops short of the wait for the commit."`
	Total          float64 `json:"total"`
}

// Rating is a customer's verdict on a reply.
type Rating struct {
	Helpful bool   `json:"helpful" required:"true"`
	Comment string `json:"comment,omitempty" maxLength:"1000"`
}

// Filter selects runs, newest first. Zero fields select everything.
type Filter struct {
	Kind Kind
	// Kinds, if set, cannot hold Chat.
	Kinds []Kind
	// Agents is nil for all agents.
	Agents        []string
	Intent        string
	Action        agent.Action
	Status        safety.Status
	Gap           Gap
	Conversations []string
	SessionLabel  string
	Text          string
	Test          *bool
	// From is inclusive and Before exclusive.
	From, Before ident.ID
	Limit        int
	// Brief bounds the runs that one page reads, for a caller that follows short pages.
	Brief bool
}
