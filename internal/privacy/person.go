package privacy

import (
	"slices"

	"sahayak/internal/customer"
	"sahayak/internal/fault"
)

// person is one customer as one agent's store knows them. Only what was asked
// for and what the store asserted is ever added: nothing typed in a chat.
type person struct {
	id             string
	emails, phones []customer.Contact
	// ties are all that share any of those identifiers, whosever they are.
	ties []Tie
	// shared are the identifiers that the store also has for someone else.
	shared []customer.Contact

	lookUp func(customer.Contact) ([]Tie, error)
	seen   map[Tie]bool
}

// maxIdentifiers bounds the phones and addresses of one customer.
const maxIdentifiers = 200

// identify works out who is meant, from the strongest identifier down: an id
// names one customer, an address usually does, and a phone often does not.
func identify(asked customer.Contact, lookUp func(customer.Contact) ([]Tie, error)) (*person, error) {
	p := &person{lookUp: lookUp, seen: map[Tie]bool{}}
	phone := customer.Contact{Phone: asked.Phone}
	steps := []func() error{
		func() error { return p.learn(asked) },
		func() error { return p.adopt("email", p.hasEmail, idOf) },
		func() error {
			return p.adopt("phone", func(c customer.Contact) bool { return phone.Matches(c) && (c.Email == "" || asked.Email == "") }, idOf)
		},
		p.learnFromOwnRecords,
		func() error {
			return p.adopt("phone", func(c customer.Contact) bool { return phone.Matches(c) && c.ID == "" && p.emails == nil }, emailOf)
		},
		func() error { return p.adopt("phone", p.hasEmail, idOf) },
		p.learnFromOwnRecords,
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	for _, identifier := range slices.Concat(p.emails, p.phones) {
		another := func(t Tie) bool { return t.asserted() && identifier.Matches(t.Contact) && !p.agrees(t.Contact) }
		if slices.ContainsFunc(p.ties, another) {
			p.shared = append(p.shared, identifier)
		}
	}
	if asked == phone && slices.ContainsFunc(p.shared, phone.Matches) {
		return nil, errShared("phone")
	}
	return p, nil
}

func errShared(field string) error {
	return &fault.Error{Code: fault.CodeConflict, Field: field, Message: "belongs to several of the store's customers: add the id or the e-mail address of the one that is meant"}
}

func idOf(c customer.Contact) customer.Contact { return customer.Contact{ID: c.ID} }
func emailOf(c customer.Contact) customer.Contact {
	return customer.Contact{Email: customer.EmailKey(c.Email)}
}

// adopt takes the one id or address that the store's matching records have, and
// fails if they have several. Once the id is known there is no other to adopt.
func (p *person) adopt(field string, matches func(customer.Contact) bool, part func(customer.Contact) customer.Contact) error {
	var found customer.Contact
	for _, t := range p.ties {
		switch c := part(t.Contact); {
		case !t.asserted() || c.IsZero() || c.ID != "" && p.id != "" || !matches(t.Contact):
		case !found.IsZero() && c != found:
			return errShared(field)
		default:
			found = c
		}
	}
	return p.learn(found)
}

// learnFromOwnRecords adds what stands beside the person's id or address. A phone
// leads no further, since an order may have a friend's.
func (p *person) learnFromOwnRecords() error {
	for known := 0; known < len(p.ties); {
		known = len(p.ties)
		for _, t := range p.ties {
			if c := t.Contact; t.asserted() && (c.ID != "" || c.Email != "") && p.agrees(c) {
				if err := p.learn(c); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// learn adds c's identifiers, and looks up those that are new.
func (p *person) learn(c customer.Contact) error {
	var fresh customer.Contact
	if p.id == "" {
		p.id, fresh.ID = c.ID, c.ID
	}
	if customer.EmailKey(c.Email) != "" && !p.hasEmail(c) {
		p.emails, fresh.Email = append(p.emails, customer.Contact{Email: c.Email}), c.Email
	}
	if customer.PhoneKey(c.Phone) != "" && !p.hasPhone(c) {
		p.phones, fresh.Phone = append(p.phones, customer.Contact{Phone: c.Phone}), c.Phone
	}
	if fresh.IsZero() {
		return nil
	}
	ties, err := p.lookUp(fresh)
	for _, t := range ties {
		if !p.seen[t] {
			p.ties, p.seen[t] = append(p.ties, t), true
		}
	}
	if len(p.ties) > MaxRecords || len(p.emails)+len(p.phones) > maxIdentifiers {
		return ErrTooMany
	}
	return err
}

func (p *person) hasEmail(c customer.Contact) bool { return slices.ContainsFunc(p.emails, c.Matches) }
func (p *person) hasPhone(c customer.Contact) bool { return slices.ContainsFunc(p.phones, c.Matches) }

// agrees reports whether c's strongest identifier is the person's.
func (p *person) agrees(c customer.Contact) bool {
	switch {
	case c.ID != "":
		return c.ID == p.id
	case c.Email != "":
		return p.hasEmail(c)
	}
	return p.hasPhone(c)
}

// owns reports whether c can only be the person's.
func (p *person) owns(c customer.Contact) bool {
	return p.agrees(c) && slices.ContainsFunc(p.exclusive(), c.Matches)
}

// exclusive returns the identifiers that nobody else has.
func (p *person) exclusive() []customer.Contact {
	all := slices.Concat([]customer.Contact{{ID: p.id}}, p.emails, p.phones)
	return slices.DeleteFunc(all, func(c customer.Contact) bool { return slices.Contains(p.shared, c) })
}
