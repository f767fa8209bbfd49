package tool

import (
	"context"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"sahayak/internal/customer"
	"sahayak/internal/order"
	"sahayak/internal/order/connector"
	"sahayak/internal/outbound"
	"sahayak/internal/reply"
	"sahayak/internal/ticket"
)

// Call is a request to run a tool. Only Arguments may come from a customer or a
// model; the other fields are what the server itself has established.
type Call struct {
	Tool      string
	Arguments Arguments

	Caller Caller
	// Key is the same whenever this call is repeated.
	Key  string
	Test bool
	// Claim is who is asking, and Customer the record of it.
	Claim    order.Claim
	Customer customer.Ref
	// DetailsContact holds the phone or e-mail that is masked in the arguments.
	DetailsContact customer.Ref
	Tickets        *ticket.Folder
}

// Caller is whose call it is. Only a chat has a Conversation.
type Caller struct{ Principal, Conversation string }

// Failure says why a call did not succeed.
type Failure string

// NotFound means that the tool looked and there is none; Unavailable, that it
// could not look.
const (
	NotFound       Failure = "not_found"
	Unavailable    Failure = "unavailable"
	ProofNeeded    Failure = "verification_required"
	TooManyGuesses Failure = "too_many_attempts"
	Refused        Failure = "refused"
	Held           Failure = "awaiting_approval"
	Skipped        Failure = "skipped_in_test"
)

// Result is what a call came to. Its JSON is fit for the customer and the log.
type Result struct {
	Success bool    `json:"success"`
	Data    any     `json:"data,omitempty"`
	Error   Failure `json:"error,omitempty"`

	Attempts int `json:"-"`
	// Uncertain means that a call which failed may have had its effect.
	Uncertain bool `json:"-"`
	// Cause explains a failure to the operator.
	Cause error `json:"-"`
	// Facts are the unmasked values for an HTTP tool's reply template.
	Facts reply.Values `json:"-"`
}

// Tool is a Definition made ready to run.
type Tool struct {
	Definition
	// Orders is where order_lookup looks; other tools have none.
	Orders order.Source

	schema *jsonschema.Schema
	run    func(context.Context, Call) Result
	bar    func() string
}

// TimeLimit allows each attempt its timeout and a pause after it.
func (t *Tool) TimeLimit() time.Duration {
	return time.Duration(t.Retries+1)*t.timeout() + time.Duration(t.Retries)*time.Second
}

// Run makes the call, within the TimeLimit.
func (t *Tool) Run(ctx context.Context, call Call) Result {
	ctx, cancel := context.WithTimeout(ctx, t.TimeLimit())
	defer cancel()
	return t.run(ctx, call)
}

// Set is one agent's tools by name.
type Set map[string]*Tool

// Builder has what tools need in order to run.
type Builder struct {
	Orders    *order.Finder
	Outbound  *outbound.Client
	Samples   SampleStore
	Upstreams Upstreams
}

// Build validates an agent's tool and makes it ready to run.
func (b Builder) Build(agentID string, d Definition) (*Tool, error) {
	schema, err := d.compileSchema()
	if err != nil {
		return nil, err
	}
	if err := d.Validate(); err != nil {
		return nil, err
	}
	t := &Tool{Definition: d, schema: schema}
	if d.Remote != nil {
		remote := remoteTool{d, b.Upstreams, agentID}
		t.run, t.bar = bounded(remote.run), remote.bar
		return t, nil
	}
	switch d.Name {
	case OrderLookup:
		t.Orders = b.Orders.Imported(agentID)
		if d.Source != nil {
			t.Orders = connector.New(*d.Source, d.Credentials, connector.Policy{Timeout: d.timeout(), Retries: d.Retries}, b.Outbound)
		}
		t.run = orderLookup{b.Orders, t.Orders, agentID}.run
		if d.Source != nil {
			t.run = bounded(t.run)
		}
	case CreateTicket:
		t.run = createTicket
	default:
		if t.run = bounded(httpTool{d, b.Outbound}.run); d.Sample {
			t.run = sampleShop{b.Samples, agentID}.run
		}
	}
	return t, nil
}
