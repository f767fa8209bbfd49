package store

import (
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"sahayak/internal/conversation"
	"sahayak/internal/customer"
	"sahayak/internal/privacy"
)

type linkRow struct {
	ConversationID string
	Ref            customer.Ref
	Basis          customer.Basis
	AgentID        string
}

func (linkRow) TableName() string { return "customer_links" }

type mentionRow struct {
	Subject string
	Digest  []byte
	Kind    privacy.Kind
	AgentID string
	Several bool
}

func (mentionRow) TableName() string { return "mentions" }

// linkContacts adds contacts to a turn, each with the link by which it leads to
// the turn's conversation.
func (s *Store) linkContacts(turn *encodedTurn, links ...customer.Link) error {
	for _, link := range links {
		row, err := s.customerRow(link.Contact)
		if err != nil {
			return err
		}
		turn.customers = append(turn.customers, row)
		turn.links = append(turn.links, linkRow{turn.run.ConversationID, row.Ref, link.Basis, turn.run.AgentID})
	}
	return nil
}

// insertNew skips the rows that are there already.
func insertNew[Row any](tx *gorm.DB, rows []Row) error {
	if len(rows) == 0 {
		return nil
	}
	return insert(tx.Clauses(clause.OnConflict{DoNothing: true}).Session(&gorm.Session{}), rows)
}

func (s *Store) mentionRows(kind privacy.Kind, id, agentID string, mentions []customer.Mention) []mentionRow {
	if len(mentions) == 0 {
		return nil
	}
	distinct, several := customer.Distinct(mentions)
	return convert(distinct, func(m customer.Mention) mentionRow { return mentionRow{id, s.mentionDigest(m), kind, agentID, several} })
}

func (s *Store) mentionDigest(m customer.Mention) []byte {
	return s.vault.Hash("mention\x00" + string(m))
}

// dropErasedTurns undoes the turns, just inserted, whose conversation was erased
// while they were being taken: their state would carry the customer on, with no
// link to find it by. A durable one is taken again, from nothing. A batch without
// a known customer costs no query.
func dropErasedTurns(tx *gorm.DB, turns []*encodedTurn) error {
	var known []*encodedTurn
	for _, turn := range turns {
		if state := &turn.latest.State; turn.run.Turn > 1 && (state.Vouched != "" || state.Contact != "" || state.Proof != "") {
			known = append(known, turn)
		}
	}
	if len(known) == 0 {
		return nil
	}
	// On PostgreSQL plain turns are added beside other writes. The lock orders them
	// with an erasure, which deletes the links first.
	var linked []string
	err := tx.Model(&linkRow{}).Clauses(clause.Locking{Strength: clause.LockingStrengthShare}).Order("conversation_id").
		Where("conversation_id IN ?", convert(known, func(t *encodedTurn) string { return t.run.ConversationID })).Pluck("conversation_id", &linked).Error
	if err != nil {
		return err
	}
	for _, turn := range known {
		if slices.Contains(linked, turn.run.ConversationID) {
			continue
		}
		continues, err := exists(tx.Table("runs").Where("conversation_id = ? AND turn = ?", turn.run.ConversationID, turn.run.Turn-1))
		switch {
		case err != nil:
			return err
		case continues:
		case turn.durable:
			return conversation.ErrOvertaken
		default:
			if err := tx.Exec("DELETE FROM runs WHERE id = ?", turn.run.ID).Error; err != nil {
				return err
			}
		}
	}
	return nil
}
