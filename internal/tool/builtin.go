package tool

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"sahayak/internal/fault"
	"sahayak/internal/order"
	"sahayak/internal/ticket"
)

// The tools that every agent has.
const (
	OrderLookup  = "order_lookup"
	CreateTicket = "create_ticket"
)

var builtIns = map[string]Definition{
	OrderLookup: {
		Description: "Finds an order by its number, for its owner only.",
		Category:    ReadOnly,
		ActionWords: []string{"look up order", "lookup", "check order", "track", "find order", "status order"},
		Parameters: json.RawMessage(`{"type":"object","required":["orderId"],"additionalProperties":false,` +
			`"properties":{"orderId":{"type":"string","minLength":1,"maxLength":64}}}`),
	},
	CreateTicket: {
		Description: "Records a request for staff and returns its ticket number.",
		Category:    InternalWrite,
		ActionWords: []string{"ticket", "टिकट"},
		Parameters: json.RawMessage(`{"type":"object","required":["reason","summary"],"additionalProperties":false,` +
			`"properties":{"reason":{"type":"string","maxLength":100},"summary":{"type":"string"},` +
			`"orderId":{"type":"string","maxLength":64},"priority":{"enum":["low","normal","high","urgent"]},` +
			`"details":{"type":"object","additionalProperties":{"type":"string"}}}}`),
	},
}

// BuiltIn returns the default definitions of the tools that every agent has.
func BuiltIn() []Definition {
	var definitions []Definition
	for _, name := range []string{CreateTicket, OrderLookup} {
		d, fixed := NewDefinition(), builtIns[name]
		d.Name, d.Description, d.Category, d.Parameters = name, fixed.Description, fixed.Category, fixed.Parameters
		d.ActionWords = fixed.ActionWords
		definitions = append(definitions, d)
	}
	return definitions
}

// IsBuiltIn reports whether every agent has the named tool.
func IsBuiltIn(name string) bool {
	_, ok := builtIns[name]
	return ok
}

func (d Definition) validateBuiltIn(fixed Definition) error {
	switch {
	case !d.sameParameters(fixed):
		return fault.Invalid("parameters", "cannot be changed for %s", d.Name)
	case d.Request != nil || !d.Reply.IsZero():
		return fault.Invalid("request", "%s is built in, and takes no request or reply", d.Name)
	case d.Source != nil:
		return d.Source.Validate("source", d.Credentials)
	}
	return nil
}

type orderLookup struct {
	finder  *order.Finder
	source  order.Source
	agentID string
}

func (l orderLookup) run(ctx context.Context, call Call) Result {
	found, attempts, err := l.finder.Lookup(ctx, l.source, order.Query{
		AgentID: l.agentID,
		Number:  order.Number(call.Arguments.Text("orderId")),
		Claim:   call.Claim,
		Test:    call.Test,
	})
	switch {
	case err == nil:
		return Result{Success: true, Data: found, Attempts: max(attempts, 1)}
	case errors.Is(err, order.ErrProofNeeded):
		return Result{Error: ProofNeeded, Attempts: 1}
	case errors.Is(err, order.ErrNoMatch):
		// A cached order takes fewer attempts than a missing one, which must not show.
		return Result{Error: NotFound, Attempts: 1}
	case errors.Is(err, order.ErrTooManyGuesses):
		return Result{Error: TooManyGuesses, Attempts: 1}
	}
	return Result{Error: Unavailable, Attempts: attempts, Cause: err}
}

// Filed is the Data of a successful create_ticket.
type Filed struct {
	TicketID string `json:"ticketId"`
	// Existed means that an unresolved ticket already covered the request.
	Existed bool `json:"existed,omitempty"`
}

func createTicket(ctx context.Context, call Call) Result {
	draft := ticket.Ticket{
		Kind:           ticket.Request,
		Reason:         call.Arguments.Text("reason"),
		Summary:        call.Arguments.Text("summary"),
		OrderID:        call.Arguments.Text("orderId"),
		Priority:       cmp.Or(ticket.Priority(call.Arguments.Text("priority")), ticket.Normal),
		Customer:       call.Customer,
		DetailsContact: call.DetailsContact,
	}
	if details, _ := call.Arguments["details"].(map[string]any); len(details) > 0 {
		draft.Details = map[string]string{}
		for name := range details {
			draft.Details[name] = Arguments(details).Text(name)
		}
	}
	id, existed, err := call.Tickets.Open(ctx, draft)
	if err != nil {
		return Result{Error: Unavailable, Attempts: 1, Cause: err}
	}
	return Result{Success: true, Data: Filed{TicketID: id, Existed: existed}, Attempts: 1}
}
