package privacy

import (
	"context"
	"maps"
	"slices"

	"sahayak/internal/customer"
	"sahayak/internal/fault"
	"sahayak/internal/ident"
)

// Doubt is why a record is not taken to be the customer's.
type Doubt string

// With OnlyTyped anyone may have written the contact. A Shared record is also
// about someone else.
const (
	OnlyTyped Doubt = "typed"
	Shared    Doubt = "shared"
)

// Unconfirmed is a record that is left alone unless a request includes it.
type Unconfirmed struct {
	ID       string `json:"id"`
	Kind     Kind   `json:"kind" enum:"conversation,plan,call"`
	AgentID  string `json:"agentId"`
	Doubt    Doubt  `json:"doubt" enum:"typed,shared"`
	Included bool   `json:"included"`
}

// Finding is who a request turned out to be about.
type Finding struct {
	Contacts    []customer.Contact `json:"contacts"`
	Unconfirmed []Unconfirmed      `json:"unconfirmed"`
	Others      int                `json:"others" doc:"Orders and conversations that share a phone or address with the customer, but that the store has under another's name or nobody's. They are left alone."`

	selection Selection
	include   map[string]bool
}

func (s *Service) find(ctx context.Context, r Request) (*Finding, error) {
	if err := r.validate(); err != nil {
		return nil, err
	}
	var agents []string
	if r.AgentID != "" {
		agents = []string{r.AgentID}
	}
	if r.ID != "" {
		knowing, err := s.agentsKnowing(ctx, agents, idOf(r.Contact))
		if err != nil {
			return nil, err
		}
		if len(knowing) > 1 {
			return nil, &fault.Error{Code: fault.CodeConflict, Field: "agentId", Message: "is required, since several agents have a customer with this id"}
		}
	}
	knowing, err := s.agentsKnowing(ctx, agents, r.Contact)
	if err != nil {
		return nil, err
	}
	f := &Finding{Contacts: []customer.Contact{}, Unconfirmed: []Unconfirmed{}, include: map[string]bool{}}
	for _, id := range r.Include {
		f.include[id] = true
	}
	for _, agentID := range knowing {
		if err := s.findIn(ctx, agentID, r.Contact, f); err != nil {
			return nil, err
		}
	}
	if len(f.selection.Conversations)+len(f.selection.Calls) > MaxRecords {
		return nil, ErrTooMany
	}
	for _, t := range f.selection.Ties {
		// A stranger may have typed their own phone beside the customer's address.
		if (t.asserted() || slices.Contains(f.selection.Conversations, t.Conversation)) && !slices.Contains(f.Contacts, t.Contact) {
			f.Contacts = append(f.Contacts, t.Contact)
		}
	}
	return f, nil
}

func (s *Service) agentsKnowing(ctx context.Context, agents []string, who customer.Contact) ([]string, error) {
	ties, err := s.Store.Ties(ctx, agents, who)
	if err != nil {
		return nil, err
	}
	mentioners, err := s.Store.Mentioning(ctx, agents, who.Mentions())
	knowing := map[string]bool{}
	for _, t := range ties {
		knowing[t.AgentID] = true
	}
	for _, m := range mentioners {
		knowing[m.AgentID] = true
	}
	return slices.Sorted(maps.Keys(knowing)), err
}

// lead is what speaks for and against a record's being the customer's.
type lead struct {
	kind Kind
	// theirs and others say whom the store or a call's arguments name in it.
	theirs, others bool
}

// findIn adds what one agent holds. Agents are different stores, whose ids and
// whose word on who is who do not carry over.
func (s *Service) findIn(ctx context.Context, agentID string, asked customer.Contact, f *Finding) error {
	agents := []string{agentID}
	p, err := identify(asked, func(who customer.Contact) ([]Tie, error) { return s.Store.Ties(ctx, agents, who) })
	if err != nil {
		return err
	}
	leads, mentions := f.follow(p)
	mentioners, err := s.Store.Mentioning(ctx, agents, mentions)
	if err != nil {
		return err
	}
	for _, m := range mentioners {
		// That a plan names two orders says nothing against the store's word on it.
		leads[m.ID] = lead{kind: m.Kind, theirs: true, others: m.Several && !leads[m.ID].theirs}
	}
	ids := slices.Sorted(maps.Keys(leads))
	ties, err := s.Store.ConversationTies(ctx, ids)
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
func (f *Finding) follow(p *person) (leads map[string]lead, mentions []customer.Mention) {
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
func (f *Finding) weigh(agentID, id string, l lead) {
	selected := l.theirs
	if l.theirs == l.others {
		doubt := OnlyTyped
		if l.others {
			doubt = Shared
		}
		selected = f.include[id]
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
