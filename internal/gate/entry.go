package gate

import (
	"context"
	"crypto/rand"
	"fmt"
	"reflect"
	"strings"
	"time"

	"sahayak/internal/customer"
	"sahayak/internal/fault"
	"sahayak/internal/guard/inspect"
	"sahayak/internal/ident"
	"sahayak/internal/policy"
	"sahayak/internal/receipt"
	"sahayak/internal/ticket"
	"sahayak/internal/tool"
)

// Entry is one change to the gate's books: a new call, a call's next status, or
// only events.
type Entry struct {
	// Call has no ID in an entry of events alone.
	Call Call
	// From is the statuses of which the stored call must have one, or nil for a new call.
	From []Status
	// Private and Identity are stored with a new call. Identity is the same for
	// held calls that one approval covers.
	Private  Private
	Identity string
	// Mentions find a new call that belongs to no conversation or plan.
	Mentions []customer.Mention

	Receipt *receipt.Receipt
	Events  []Event
	Tickets []ticket.Ticket
	// Tell is what the bot says in the call's conversation.
	Tell string
}

// Durable reports whether the entry must be committed before anyone acts on it.
func (e *Entry) Durable() bool { return e.Receipt != nil || e.From != nil || e.Call.Step > 0 }

var firstStatus = map[policy.Verdict]Status{policy.Allow: Allowed, policy.Approve: Pending, policy.Block: Blocked}

// admit counts a judged call against its quotas and returns its first entry.
func (g *Gate) admit(ctx context.Context, r *Request, decision policy.Decision) (*Entry, error) {
	canonical, err := receipt.Canonical(r.Arguments)
	if err != nil {
		return nil, fault.Invalid("arguments", "cannot be written as JSON")
	}
	decision = g.finalize(ctx, r, decision, true)
	e := &Entry{Private: Private{Salt: rand.Text(), Language: r.Language}, Call: Call{
		ID: ident.New(), CreatedAt: g.now(), AgentID: r.Agent.ID, AgentVersion: r.Agent.Version,
		Door: r.Door, Principal: r.Principal, RunID: r.RunID, Step: r.Step, ConversationID: r.ConversationID,
		Tool: r.Tool, Arguments: Masked(r.Arguments), Context: r.given, Decision: decision,
	}}
	c := &e.Call
	c.Masked, c.ArgumentsHash = !reflect.DeepEqual(c.Arguments, r.Arguments), receipt.Commit(e.Private.Salt, canonical)
	if t := r.Agent.Toolset[r.Tool]; t != nil {
		c.Category = t.Category
	} else {
		c.Tool = Label(r.Tool)
	}
	if c.Thread() == "" {
		e.Mentions = findMentions(r.Arguments, c.Masked)
	}
	switch decision.Verdict {
	case policy.Approve:
		c.Due, e.Identity = c.CreatedAt.Add(r.Agent.Rulebook.Limits.Approval()), r.identity()
		e.Private = Private{e.Private.Salt, r.Language, r.Arguments, r.Claim, r.Customer, r.DetailsContact}
	case policy.Block:
		e.note(CallDenied, c.Tool+": "+decision.Reason)
	}
	g.mark(e, firstStatus[decision.Verdict])
	return e, nil
}

// next starts the entry that moves a stored call on from where it stands.
func next(c Call, private Private) *Entry {
	return &Entry{Call: c, Private: private, From: []Status{c.Status}}
}

// mark sets the call's status, and drafts the receipt for it if one is due.
func (g *Gate) mark(e *Entry, status Status) {
	c := &e.Call
	if c.Status = status; status != Pending && status != Approved && status != Running {
		c.Due = time.Time{}
	}
	if !c.hasEffect() && c.Verdict != policy.Approve && (e.From == nil || c.Door != policy.Outside) {
		return
	}
	e.Receipt = &receipt.Receipt{
		AgentID: c.AgentID, CallID: c.ID.String(), Principal: c.Principal.ID, Tool: c.Tool,
		Verdict: string(c.Verdict), Status: string(status), ArgumentsHash: c.ArgumentsHash, Time: g.now(),
	}
	if c.Review != nil {
		e.Receipt.Approver = c.Review.ApproverID
	}
	if c.Result != nil {
		e.Receipt.ResultHash = c.Result.Hash
	}
}

// identity is who asks for what. It is stored only as a keyed hash.
func (r *Request) identity() string {
	arguments, _ := receipt.Canonical(r.Arguments) // admit refuses those that fail
	return fmt.Sprintf("%q %s", []string{string(r.Door), r.Agent.ID, r.Principal.ID, r.ConversationID, r.Tool}, arguments)
}

// Masked returns arguments as a log may hold them.
func Masked(arguments tool.Arguments) tool.Arguments { return inspect.Mask(map[string]any(arguments)) }

// Label returns a caller's own short text as a log may hold it.
func Label(s string) string { return clip(s, 100) }

func clip(s string, length int) string {
	return fmt.Sprintf("%.*s", length, inspect.Mask(strings.ToValidUTF8(s, "")))
}
