package pipeline

import (
	"sahayak/internal/auth"
	"sahayak/internal/customer"
	"sahayak/internal/guard/safety"
	"sahayak/internal/ident"
	"sahayak/internal/run"
)

// Request is a customer's message, and who sends it.
type Request struct {
	Message   string            `json:"message" required:"true" maxLength:"4000"`
	AgentID   string            `json:"agentId,omitempty" doc:"May be left out while there is exactly one agent."`
	SessionID string            `json:"sessionId,omitempty" maxLength:"200" doc:"Continues a conversation. Without a key, only an id that the server gave out does."`
	Threshold *float64          `json:"confidenceThreshold,omitempty" minimum:"0" maximum:"1" doc:"Without a key it can only be raised."`
	Test      bool              `json:"test,omitempty" doc:"With a key: causes no outside effect, and stays out of tickets and figures."`
	Customer  *customer.Contact `json:"customer,omitempty" doc:"With the vouch scope: who the customer is."`
	Identity  string            `json:"identity,omitempty" doc:"A JWT, signed with the agent's identity secret, that says who the customer is."`

	Mode           safety.Mode `json:"-"`
	IdempotencyKey string      `json:"-"`
	Caller         Caller      `json:"-"`
}

// Caller is who sends a request, and from where.
type Caller struct {
	auth.Principal
	// Origin is the site of the page that sent the request, if it is not our own.
	Origin string
}

// Response is the reply, and how the pipeline came to it.
type Response struct {
	Success        bool     `json:"success"`
	RunID          ident.ID `json:"runId"`
	AgentID        string   `json:"agentId"`
	SessionID      string   `json:"sessionId" doc:"Send it with the next message. Treat it as a password."`
	ConversationID string   `json:"conversationId"`
	Held           bool     `json:"held,omitempty" doc:"A request awaits approval. Its outcome comes in the conversation's events."`
	run.Outcome
	Latency run.Latency `json:"latencyBreakdown"`
}

// response differs from the log in two ways: the reply is not masked, and the
// public is not told why a tool or a model failed.
func (t *turn) response() *Response {
	r := &t.record.Run
	response := &Response{
		Success:        true,
		RunID:          r.ID,
		AgentID:        r.AgentID,
		SessionID:      t.session.ID,
		ConversationID: r.ConversationID,
		Held:           r.HeldACall(),
		Outcome:        r.Outcome,
		Latency:        r.Latency,
	}
	response.Response = t.talk.Reply.Text()
	if t.request.Caller.Anonymous() && r.Tool != nil {
		last := *r.Tool
		last.Cause = ""
		response.Tool, response.EarlierTool = &last, nil
	}
	if t.request.Caller.Anonymous() {
		response.ModelSteps = withoutNotes(r.ModelSteps)
	}
	return response
}
