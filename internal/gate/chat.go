package gate

import (
	"cmp"
	"context"

	"sahayak/internal/agent"
	"sahayak/internal/auth"
	"sahayak/internal/guard/pii"
	"sahayak/internal/ident"
	"sahayak/internal/policy"
	"sahayak/internal/reply"
	"sahayak/internal/tool"
)

// Customer is the principal of everyone who chats without a key.
var Customer = auth.Principal{ID: "customer", Name: "a customer", Purpose: "support"}

// Invocation is the trace of one call in a chat, with personal data masked.
type Invocation struct {
	ToolID    string         `json:"toolId"`
	Arguments tool.Arguments `json:"arguments,omitempty"`
	policy.Decision
	CallID   ident.ID    `json:"callId,omitempty" doc:"Of the gate's record, and of the approval if it is held. An allowed read has none."`
	Attempts int         `json:"attempts"`
	Result   tool.Result `json:"result"`
	Cause    string      `json:"cause,omitempty" doc:"Why the tool could not answer. Callers without a key do not get it."`
}

// Turn is the gate as one turn of a chat uses it.
type Turn struct {
	Gate   *Gate
	Caller *auth.Principal
	// Entries must be stored in the turn's own transaction.
	Entries []*Entry
}

// Call judges a call and, if it is allowed, makes it. The call's Tickets say
// which conversation it belongs to.
func (t *Turn) Call(ctx context.Context, a *agent.Snapshot, call tool.Call) Invocation {
	stamp := &call.Tickets.Stamp
	r := Request{Call: call, Agent: a, Principal: *t.Caller, Door: policy.Chat, RunID: stamp.RunID, ConversationID: stamp.ConversationID, Language: stamp.Language}
	if t.Caller.Anonymous() {
		r.Principal = Customer
	}
	r.Caller = tool.Caller{Principal: r.Principal.ID, Conversation: r.ConversationID}
	in := Invocation{ToolID: call.Tool, Arguments: Masked(call.Arguments), Decision: t.Gate.judge(ctx, &r), Result: tool.Result{Error: tool.Refused}}
	if in.Verdict == policy.Approve && call.Tool == tool.OrderLookup {
		in.Decision = in.Refuse(in.Policy, "%s, which a lookup in a chat cannot wait for", in.Reason)
	}
	if err := t.make(ctx, &r, &in); err != nil {
		in.Decision = in.Refuse(policy.Failure, unrecorded)
	}
	if in.Attempts = in.Result.Attempts; in.Result.Cause != nil {
		in.Cause = in.Result.Cause.Error()
	}
	return in
}

func (t *Turn) make(ctx context.Context, r *Request, in *Invocation) error {
	g, called := t.Gate, r.Agent.Toolset[r.Tool]
	// The run's trace is all the record that a test or a plain read needs.
	if r.Test || in.Verdict == policy.Allow && called.Category == tool.ReadOnly {
		switch in.Decision = g.finalize(ctx, r, in.Decision, !r.Test); in.Verdict {
		case policy.Allow:
			in.Result = called.Run(ctx, r.Call)
		case policy.Approve:
			in.Result.Error = tool.Skipped
		}
		return nil
	}
	if in.Verdict == policy.Approve {
		// Asking twice must not pay twice.
		if held, err := g.store.HeldCall(ctx, r.identity()); err != nil || held != 0 {
			if err == nil {
				in.CallID, in.Result.Error = held, tool.Held
			}
			return err
		}
	}

	e, err := g.admit(ctx, r, in.Decision)
	if err != nil {
		return err
	}
	switch in.Decision, in.CallID = e.Call.Decision, e.Call.ID; {
	case in.Verdict == policy.Approve:
		in.Result.Error = tool.Held
	case in.Verdict == policy.Block:
	case r.Tool == tool.CreateTicket:
		// The ticket and its record exist together or not at all.
		in.Result = called.Run(ctx, r.Call)
		g.conclude(e, in.Result)
	default:
		_, result, err := g.run(ctx, r.Agent, e, r.Call)
		if err == nil {
			in.Result = result
		}
		return err
	}
	t.Entries = append(t.Entries, e)
	return nil
}

// tell words the end of a held call for the customer who was told to wait. The
// agent is nil once it has been deleted.
func (e *Entry) tell(a *agent.Snapshot, result tool.Result) {
	c := &e.Call
	if a == nil || c.Door != policy.Chat || c.Verdict != policy.Approve && c.Review == nil {
		return
	}
	say := func(line reply.Line, values reply.Values) string {
		wording := cmp.Or(a.Settings.Replies[line].Exactly(e.Private.Language), reply.Shipped()[line].In(e.Private.Language))
		filled, _ := reply.Fill(wording, values)
		return filled
	}
	switch c.Status {
	case Rejected, Blocked:
		e.Tell = say(reply.ReviewRejected, nil)
	case Expired:
		e.Tell = say(reply.ReviewExpired, nil)
	case Failed:
		e.Tell = say(reply.ReviewFailed, nil)
	case Unknown:
		e.Tell = say(reply.ReviewUnknown, nil)
	case Succeeded:
		done, complete := reply.Fill(a.Toolset[c.Tool].Reply.In(e.Private.Language), result.Facts)
		if filed, ok := result.Data.(tool.Filed); ok {
			done = say(reply.Filed, reply.Values{"ticket": filed.TicketID})
		} else if !complete || done == "" {
			done = say(reply.ToolDone, nil)
		}
		e.Tell = say(reply.ReviewApproved, nil) + " " + pii.MaskText(done)
	}
}
