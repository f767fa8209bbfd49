package store

import (
	"context"
	"errors"
	"slices"
	"strings"

	"gorm.io/gorm"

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

// Ties implements privacy.Store. It reads the table of contacts through, and
// reaches the rest by index.
func (s *Store) Ties(ctx context.Context, who customer.Contact) ([]privacy.Tie, error) {
	wanted, err := s.customerRow(who)
	if err != nil {
		return nil, err
	}
	var refs []customer.Ref
	err = s.read(ctx).Model(&customerRow{}).Limit(privacy.MaxRecords+1).
		Where("phone_hash = ? OR email_hash = ? OR id_hash = ?", wanted.PhoneHash, wanted.EmailHash, wanted.IDHash).Pluck("ref", &refs).Error
	if err != nil || len(refs) == 0 {
		return nil, err
	}
	var linked, ordered []tieRow
	having := func(columns, join string) *gorm.DB {
		return s.read(ctx).Table("customers").Select(columns).Joins(join).Where("customers.ref IN ?", refs).Limit(privacy.MaxRecords + 1)
	}
	err = errors.Join(
		having(linkColumns, "JOIN customer_links USING (ref)").Scan(&linked).Error,
		having("customers.ref, sealed, agent_id, order_id, number, owners", "JOIN order_owners USING (ref) JOIN orders ON orders.id = order_id").Scan(&ordered).Error)
	if err != nil {
		return nil, err
	}
	if len(linked)+len(ordered) > privacy.MaxRecords {
		return nil, privacy.ErrTooMany
	}
	ties, err := s.openTies(append(linked, ordered...))
	// A phone's hash is of its last digits, which other numbers share.
	return slices.DeleteFunc(ties, func(t privacy.Tie) bool { return !who.Matches(t.Contact) }), err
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
func (s *Store) Mentioning(ctx context.Context, agentID string, mentions []customer.Mention) (found []privacy.Mentioner, err error) {
	if err := s.turns.flush(); err != nil {
		return nil, err
	}
	err = narrow(s.read(ctx).Model(&mentionRow{}).Distinct("subject AS id, agent_id, kind, several").Limit(privacy.MaxRecords+1),
		condition{true, "digest IN ?", convert(mentions, s.mentionDigest)},
		condition{agentID != "", "agent_id = ?", agentID}).Scan(&found).Error
	if len(found) > privacy.MaxRecords {
		return nil, privacy.ErrTooMany
	}
	return found, err
}
