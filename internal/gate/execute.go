package gate

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/guard/inspect"
	"sahayak/internal/order"
	"sahayak/internal/policy"
	"sahayak/internal/receipt"
	"sahayak/internal/ticket"
	"sahayak/internal/tool"
)

const (
	// grace is how long past its time limit a running call may take to be recorded.
	grace = 15 * time.Second
	// maxKeptResult is how much of a result the log keeps. Its hash covers it all.
	maxKeptResult = 16 << 10
)

// run records that a call is running, executes it, and records what came of it.
// An error means that the first record failed, and the call was not made.
func (g *Gate) run(ctx context.Context, a *agent.Snapshot, e *Entry, call tool.Call) (Call, tool.Result, error) {
	c := &e.Call
	c.Due = g.now().Add(a.Toolset[c.Tool].TimeLimit() + a.Toolset[tool.OrderLookup].TimeLimit() + grace)
	g.mark(e, Running)
	if err := g.store.Enter(ctx, e); err != nil {
		return Call{}, tool.Result{}, err
	}

	// A caller who hangs up must not leave an effect half made.
	ctx = context.WithoutCancel(ctx)
	folder := ticket.Folder{Registry: g.store, Stamp: ticket.Ticket{
		AgentID: c.AgentID, ConversationID: cmp.Or(c.ConversationID, c.RunID.String()), RunID: c.RunID,
		Language: e.Private.Language, CreatedAt: g.now(),
	}}
	call.Key, call.Tickets = cmp.Or(call.Key, c.ID.String()), &folder
	call.Caller = c.caller()
	result := execute(ctx, a, c.Door, call)

	// An answer that comes late is still better than none.
	end := &Entry{Call: *c, Private: e.Private, From: []Status{Running, Unknown}, Tickets: folder.Opened()}
	g.conclude(end, result)
	end.tell(a, result)
	if err := g.store.Enter(ctx, end); err != nil {
		slog.ErrorContext(ctx, "the outcome of a call was not recorded", "call", c.ID, "error", err)
		if len(end.Tickets) > 0 {
			result = tool.Result{Error: tool.Unavailable, Attempts: 1, Cause: err}
		}
		return *c, result, nil
	}
	return end.Call, result, nil
}

// execute runs the tool. A conversation has shown whose order it is before it
// calls; through any other door, that is settled here.
func execute(ctx context.Context, a *agent.Snapshot, door policy.Door, call tool.Call) tool.Result {
	if door == policy.Chat || call.Tool == tool.OrderLookup {
		return a.Toolset[call.Tool].Run(ctx, call)
	}
	for _, name := range a.OrderArguments(call.Tool) {
		value, given := call.Arguments[name]
		if !given {
			continue
		}
		number, isText := value.(string)
		if !isText {
			encoded, _ := json.Marshal(value) // it was decoded from JSON
			number = string(encoded)
		}
		proof := a.Toolset[tool.OrderLookup].Run(ctx, tool.Call{Arguments: tool.Arguments{"orderId": number}, Claim: call.Claim})
		if !proof.Success {
			return proof
		}
		// "1042" also finds the customer's own ORD-1042, but may be someone else's order to the tool.
		if found, _ := proof.Data.(order.Order); !found.Sample && order.Number(found.ID).Key() != order.Number(number).Key() {
			return tool.Result{Error: tool.NotFound, Attempts: 1, Cause: fmt.Errorf("write the order's number in full, as %s", found.ID)}
		}
	}
	return a.Toolset[call.Tool].Run(ctx, call)
}

// conclude puts a result on the call, and gives it its last status.
func (g *Gate) conclude(e *Entry, result tool.Result) {
	c := &e.Call
	c.Result, c.FinishedAt = &Result{Error: result.Error}, new(g.now())
	if result.Cause != nil {
		c.Result.Cause = clip(result.Cause.Error(), 500)
	}
	if canonical, err := receipt.Canonical(result.Data); err == nil {
		c.Result.Hash = receipt.Commit(e.Private.Salt, canonical)
		var data any
		if len(canonical) <= maxKeptResult && json.Unmarshal(canonical, &data) == nil && data != nil {
			c.Result.Data, _ = json.Marshal(inspect.Mask(data)) // it has just been decoded
		}
	}
	switch {
	case result.Success:
		g.mark(e, Succeeded)
	case result.Uncertain:
		e.note(OutcomeUnknown, c.Tool+": "+c.Result.Cause)
		g.mark(e, Unknown)
	default:
		g.mark(e, Failed)
	}
}
