package privacy

import (
	"context"
	"maps"
	"slices"

	"sahayak/internal/customer"
	"sahayak/internal/fault"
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
}

// search is one request on its way to a Finding.
type search struct {
	Request
	Finding
	store Store
	// looked has the ties of each contact that was looked up, for all agents.
	looked map[customer.Contact][]Tie
}

func (s *Service) find(ctx context.Context, r Request) (*Finding, error) {
	if err := r.validate(); err != nil {
		return nil, err
	}
	f := &search{r, Finding{Contacts: []customer.Contact{}, Unconfirmed: []Unconfirmed{}}, s.Store, map[customer.Contact][]Tie{}}
	if r.ID != "" {
		knowing, err := f.agentsKnowing(ctx, idOf(r.Contact))
		if err != nil {
			return nil, err
		}
		if len(knowing) > 1 {
			return nil, &fault.Error{Code: fault.CodeConflict, Field: "agentId", Message: "is required, since several agents have a customer with this id"}
		}
	}
	knowing, err := f.agentsKnowing(ctx, r.Contact)
	if err != nil {
		return nil, err
	}
	for _, agentID := range knowing {
		if err := f.searchAgent(ctx, agentID); err != nil {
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
	return &f.Finding, nil
}

// ties returns one agent's or, without an id, all.
func (f *search) ties(ctx context.Context, agentID string, who customer.Contact) (ties []Tie, err error) {
	all, known := f.looked[who]
	if !known {
		all, err = f.store.Ties(ctx, who)
		f.looked[who] = all
	}
	return slices.DeleteFunc(slices.Clone(all), func(t Tie) bool { return agentID != "" && t.AgentID != agentID }), err
}

func (f *search) agentsKnowing(ctx context.Context, who customer.Contact) ([]string, error) {
	ties, err := f.ties(ctx, f.AgentID, who)
	if err != nil {
		return nil, err
	}
	mentioners, err := f.store.Mentioning(ctx, f.AgentID, who.Mentions())
	knowing := map[string]bool{}
	for _, t := range ties {
		knowing[t.AgentID] = true
	}
	for _, m := range mentioners {
		knowing[m.AgentID] = true
	}
	return slices.Sorted(maps.Keys(knowing)), err
}
