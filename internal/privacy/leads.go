package privacy

import (
	"context"
	"maps"
	"slices"

	"sahayak/internal/customer"
	"sahayak/internal/ident"
)

// lead is what speaks for and against a record's being the customer's.
type lead struct {
	kind Kind
	// theirs and others say whom the store or a call's arguments name in it.
	theirs, others bool
}

// searchAgent adds what one agent holds. Agents are different stores, whose ids and
// whose word on who is who do not carry over.
func (f *search) searchAgent(ctx context.Context, agentID string) error {
	p, err := identify(f.Contact, func(who customer.Contact) ([]Tie, error) { return f.ties(ctx, agentID, who) })
	if err != nil {
		return err
	}
	leads, mentions := f.follow(p)
	mentioners, err := f.store.Mentioning(ctx, agentID, mentions)
	if err != nil {
		return err
	}
	for _, m := range mentioners {
		// That a plan names two orders says nothing against the store's word on it.
		leads[m.ID] = lead{kind: m.Kind, theirs: true, others: m.Several && !leads[m.ID].theirs}
	}
	ids := slices.Sorted(maps.Keys(leads))
	ties, err := f.store.ConversationTies(ctx, ids)
	if err != nil {
		return err
	}
	for _, t := range ties {
		if l := leads[t.Conversation]; t.asserted() && !p.agrees(t.Contact) {
			l.others = true
			leads[t.Conversation] = l
		}
	}
	for _, id := range ids {
		f.weigh(agentID, id, leads[id])
	}
	return nil
}

// follow selects the person's contacts and orders. It returns the conversations
// that may be theirs, and the mentions by which to find their calls.
func (f *search) follow(p *person) (leads map[string]lead, mentions []customer.Mention) {
	leads = map[string]lead{}
	for _, identifier := range p.exclusive() {
		mentions = append(mentions, identifier.Mentions()...)
	}
	for _, t := range p.ties {
		owned := p.owns(t.Contact)
		if owned {
			f.selection.Ties = append(f.selection.Ties, t)
		}
		switch {
		case t.asserted() && !owned:
			f.Others++
		case t.Basis == customer.Ordered:
			f.selection.Orders, mentions = append(f.selection.Orders, t.OrderRow), append(mentions, customer.OrderMention(t.OrderKey))
		case t.Conversation != "":
			leads[t.Conversation] = lead{kind: kindOf(t.Conversation), theirs: t.asserted() || leads[t.Conversation].theirs}
		}
	}
	return leads, mentions
}

// kindOf tells a plan, whose conversation has its run's id, from a chat.
func kindOf(conversation string) Kind {
	if _, err := ident.Parse(conversation); err == nil {
		return Plan
	}
	return Conversation
}

// weigh selects a record, offers it, or, if it is plainly someone else's, leaves it.
func (f *search) weigh(agentID, id string, l lead) {
	selected := l.theirs
	if l.theirs == l.others {
		doubt := OnlyTyped
		if l.others {
			doubt = Shared
		}
		selected = slices.Contains(f.Include, id)
		f.Unconfirmed = append(f.Unconfirmed, Unconfirmed{id, l.kind, agentID, doubt, selected})
	}
	switch {
	case !selected:
	case l.kind == Call:
		callID, _ := ident.Parse(id) // the store wrote it
		f.selection.Calls = append(f.selection.Calls, callID)
	default:
		f.selection.Conversations = append(f.selection.Conversations, id)
	}
}
