package store

import (
	"context"
	"slices"
	"strings"

	"sahayak/internal/customer"
	"sahayak/internal/privacy"
)

type tieRow struct {
	Ref                     customer.Ref
	Sealed                  []byte
	Basis                   customer.Basis
	AgentID, ConversationID string
	OrderID                 int64
	Number, Owners          string
}

const linkColumns = "customers.ref, sealed, basis, agent_id, conversation_id"

// Ties implements privacy.Store.
func (s *Store) Ties(ctx context.Context, agents []string, who customer.Contact) (ties []privacy.Tie, err error) {
	wanted, err := s.customerRow(who)
	if err != nil {
		return nil, err
	}
	for _, referrer := range []struct{ columns, join string }{
		{linkColumns, "JOIN customer_links USING (ref)"},
		{"customers.ref, sealed, agent_id, order_id, number, owners", "JOIN order_owners USING (ref) JOIN orders ON orders.id = order_id"},
	} {
		var rows []tieRow
		// Left to the database, a condition on the agent might start from all its orders.
		err := s.read(ctx).Table("customers").Select(referrer.columns).Joins(referrer.join).
			Where("phone_hash = ? OR email_hash = ? OR id_hash = ?", wanted.PhoneHash, wanted.EmailHash, wanted.IDHash).
			Limit(privacy.MaxRecords + 1).Scan(&rows).Error
		if err != nil {
			return nil, err
		}
		if len(rows) > privacy.MaxRecords {
			return nil, privacy.ErrTooMany
		}
		found, err := s.openTies(rows)
		if err != nil {
			return nil, err
		}
		ties = append(ties, found...)
	}
	// A phone's hash is of its last digits, which other numbers share.
	return slices.DeleteFunc(ties, func(t privacy.Tie) bool {
		return !who.Matches(t.Contact) || agents != nil && !slices.Contains(agents, t.AgentID)
	}), nil
}

// ConversationTies implements privacy.Store.
func (s *Store) ConversationTies(ctx context.Context, conversations []string) ([]privacy.Tie, error) {
	rows, err := queryIn[tieRow](s.read(ctx), "SELECT "+linkColumns+" FROM customer_links JOIN customers USING (ref) WHERE conversation_id IN ?", conversations)
	if err != nil {
		return nil, err
	}
	return s.openTies(rows)
}

func (s *Store) openTies(rows []tieRow) ([]privacy.Tie, error) {
	ties := make([]privacy.Tie, len(rows))
	for i, r := range rows {
		t := privacy.Tie{Ref: r.Ref, AgentID: r.AgentID, Conversation: r.ConversationID, OrderRow: r.OrderID, OrderKey: r.Number}
		switch t.Basis = r.Basis; {
		case strings.HasPrefix(r.Owners, string(r.Ref)):
			t.Basis = customer.Ordered
		case r.Owners != "":
			t.Basis = customer.Named
		}
		if err := s.unseal(r.Sealed, &t.Contact); err != nil {
			return nil, err
		}
		ties[i] = t
	}
	return ties, nil
}

// Mentioning implements privacy.Store.
func (s *Store) Mentioning(ctx context.Context, agents []string, mentions []customer.Mention) (found []privacy.Mentioner, err error) {
	if err := s.turns.flush(); err != nil {
		return nil, err
	}
	err = narrow(s.read(ctx).Model(&mentionRow{}).Distinct("subject AS id, agent_id, kind, several").Limit(privacy.MaxRecords+1),
		condition{true, "digest IN ?", convert(mentions, s.mentionDigest)},
		condition{agents != nil, "agent_id IN ?", agents}).Scan(&found).Error
	if len(found) > privacy.MaxRecords {
		return nil, privacy.ErrTooMany
	}
	return found, err
}
