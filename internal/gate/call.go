package gate

import (
	"encoding/json"
	"time"

	"sahayak/internal/auth"
	"sahayak/internal/customer"
	"sahayak/internal/ident"
	"sahayak/internal/nlu/language"
	"sahayak/internal/order"
	"sahayak/internal/policy"
	"sahayak/internal/tool"
)

// Status is where a call stands.
type Status string

// A call starts as Blocked, Pending, Running or, if its agent executes it,
// Allowed. Approved is an approval that such an agent has yet to use. Unknown
// is a call that was sent and never answered; it is not sent again.
const (
	Blocked   Status = "blocked"
	Pending   Status = "pending"
	Rejected  Status = "rejected"
	Expired   Status = "expired"
	Approved  Status = "approved"
	Allowed   Status = "allowed"
	Running   Status = "running"
	Succeeded Status = "succeeded"
	Failed    Status = "failed"
	Unknown   Status = "unknown"
)

// Call is the record of one call. Personal data and secrets in it are masked.
type Call struct {
	ID             ident.ID       `json:"id" doc:"For a held call, also the id of its approval."`
	CreatedAt      time.Time      `json:"createdAt"`
	AgentID        string         `json:"agentId"`
	AgentVersion   int            `json:"agentVersion" doc:"The version whose policy decided."`
	Door           policy.Door    `json:"door" enum:"chat,plan,gate,mcp"`
	Principal      auth.Principal `json:"principal"`
	RunID          ident.ID       `json:"runId,omitempty"`
	Step           int            `json:"step,omitempty"`
	ConversationID string         `json:"conversationId,omitempty"`

	Tool          string          `json:"tool"`
	Category      tool.Category   `json:"category,omitempty"`
	Arguments     tool.Arguments  `json:"arguments"`
	Masked        bool            `json:"masked,omitempty" doc:"Something in the arguments is masked."`
	ArgumentsHash string          `json:"argumentsHash"`
	Context       *policy.Context `json:"context,omitempty" doc:"What the caller had been given to read, if the policy asked."`
	policy.Decision

	Status     Status     `json:"status" enum:"blocked,pending,rejected,expired,approved,allowed,running,succeeded,failed,unknown"`
	Due        time.Time  `json:"expiresAt,omitzero" doc:"When a pending or approved call expires, or a running one becomes unknown."`
	Review     *Review    `json:"review,omitempty"`
	Result     *Result    `json:"result,omitempty"`
	FinishedAt *time.Time `json:"finishedAt,omitempty"`
}

// Review is a person's decision on a held call.
type Review struct {
	Approved     bool      `json:"approved"`
	ApproverID   string    `json:"approverId"`
	ApproverName string    `json:"approverName"`
	Note         string    `json:"note,omitempty"`
	At           time.Time `json:"at"`
}

// Result is what an executed call came to.
type Result struct {
	Data  json.RawMessage `json:"data,omitempty"`
	Error tool.Failure    `json:"error,omitempty"`
	Cause string          `json:"cause,omitempty"`
	Hash  string          `json:"hash,omitempty"`
}

// Private is what is stored sealed beside a Call, and can be erased.
type Private struct {
	Salt     string
	Language language.Language `json:",omitempty"`
	// The rest is kept only for a held call, which has to be shown and executed later.
	Arguments                tool.Arguments `json:",omitempty"`
	Claim                    order.Claim    `json:",omitzero"`
	Customer, DetailsContact customer.Ref   `json:",omitempty"`
}

// Revealed returns a held call with its real arguments, unless they are erased.
func (c Call) Revealed(private Private) Call {
	if private.Arguments != nil {
		c.Arguments, c.Masked = private.Arguments, false
	}
	return c
}

// Thread is the conversation that the call belongs to, or "". A plan is a
// conversation of its own.
func (c *Call) Thread() string {
	if c.Door == policy.Plan {
		return c.RunID.String()
	}
	return c.ConversationID
}

func (c *Call) caller() tool.Caller {
	return tool.Caller{Principal: c.Principal.ID, Conversation: c.ConversationID}
}

// hasEffect is also true of a tool that nobody knows.
func (c *Call) hasEffect() bool { return c.Category != tool.ReadOnly }

// Filter selects calls, newest first. Zero fields select everything.
type Filter struct {
	// Agents is nil for all agents.
	Agents    []string
	Principal string
	RunID     ident.ID
	// Steps leaves out the calls that merely named the run.
	Steps   bool
	Verdict policy.Verdict
	Status  Status
	// Held selects the calls that needed approval.
	Held   bool
	Before ident.ID
	Limit  int
}
