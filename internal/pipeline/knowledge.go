package pipeline

import (
	"context"
	"strconv"
	"time"

	"sahayak/internal/conversation"
	"sahayak/internal/customer"
	"sahayak/internal/guard/pii"
	"sahayak/internal/ident"
	"sahayak/internal/run"
	"sahayak/internal/ticket"
)

// loadKnowledge is stage 4. The FAQs and tools came compiled in the snapshot;
// what is left to load is the conversation. From here to the end of the turn no
// other message of that conversation is handled.
func (t *turn) loadKnowledge(ctx context.Context) error {
	conversationID, latest, err := t.openSession(ctx)
	if err != nil {
		return err
	}
	if err := t.findReplay(ctx, conversationID, latest.Turn > 0); err != nil || t.replayed != nil {
		return err
	}

	id := ident.New()
	t.record.Run = run.Run{
		Kind:           run.Chat,
		Principal:      t.request.Caller.ID,
		ID:             id,
		CreatedAt:      t.Now().UTC(),
		AgentID:        t.talk.Agent.ID,
		ConversationID: conversationID,
		Turn:           latest.Turn + 1,
		Test:           t.request.Test,
		Outcome:        run.Outcome{AgentVersion: t.talk.Agent.Version},
		Latency:        t.record.Run.Latency,
	}
	if label := t.request.SessionID; label != "" && !conversation.MayBeSecret(label) {
		t.record.Run.SessionLabel = pii.MaskText(label)
	}
	t.talk.Now, t.talk.Key = t.record.Run.CreatedAt, conversationID+"-"+strconv.Itoa(latest.Turn+1)
	t.talk.Contacts = customer.Book{Directory: t.Store}
	t.talk.Tickets = ticket.Folder{
		Registry: t.Store,
		Stamp:    ticket.Ticket{AgentID: t.talk.Agent.ID, ConversationID: conversationID, RunID: id, CreatedAt: t.talk.Now},
		Test:     t.request.Test,
	}
	return t.recall(ctx, latest)
}

// openSession resumes the caller's conversation, or starts one. A caller without
// a key cannot choose an id: any but one that we gave out starts afresh.
func (t *turn) openSession(ctx context.Context) (conversationID string, latest conversation.Latest, err error) {
	r := t.request
	t.session = conversation.Session{ID: r.SessionID, AgentID: t.talk.Agent.ID, Owner: r.Caller.ID, Test: r.Test}
	chosen := r.SessionID != "" && !r.Caller.Anonymous()
	if chosen || conversation.LooksIssued(r.SessionID) {
		conversationID = t.session.ConversationID()
		if err := t.hold(ctx, conversationID); err != nil {
			return "", latest, err
		}
		if latest, err = t.Store.Latest(ctx, conversationID); err != nil || chosen || latest.Turn > 0 {
			return conversationID, latest, err
		}
	}
	t.session.ID = conversation.NewSessionID()
	return t.session.ConversationID(), latest, nil
}

// recall restores the conversation's state. It starts over after a long silence,
// once staff have resolved its tickets, and for another customer.
func (t *turn) recall(ctx context.Context, latest conversation.Latest) (err error) {
	t.record.Previous = latest.Standing
	state := latest.State.Clone()
	t.talk.Tickets.Unresolved = state.TestTickets
	if (state.Ticketed || state.HeldTicket) && !t.request.Test {
		if t.talk.Tickets.Unresolved, err = t.Store.UnresolvedTickets(ctx, t.record.Run.ConversationID); err != nil {
			return err
		}
	}
	vouched := state.Vouched
	if !t.vouched.IsZero() {
		vouched = t.Store.ContactRef(t.vouched)
	}
	if t.talk.Now.Sub(time.Unix(state.At, 0)) > conversation.IdleLimit ||
		state.Ticketed && len(t.talk.Tickets.Unresolved) == 0 ||
		state.Vouched != "" && vouched != state.Vouched {
		state = state.Fresh()
	}
	if !t.vouched.IsZero() && vouched != state.Vouched {
		state.Vouched = t.talk.Contacts.Add(t.vouched, customer.Vouched)
	}
	state.At = t.talk.Now.Unix()
	t.talk.State = state
	return nil
}
