package store

import (
	"context"
	"encoding/base64"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"sahayak/internal/customer"
	"sahayak/internal/ident"
)

type customerRow struct {
	Ref                          customer.Ref `gorm:"primaryKey"`
	PhoneHash, EmailHash, IDHash []byte
	Sealed                       []byte
	ImportID                     *ident.ID
}

func (customerRow) TableName() string { return "customers" }

// ContactRef implements customer.Directory.
func (s *Store) ContactRef(c customer.Contact) customer.Ref {
	return customer.Ref(base64.RawURLEncoding.EncodeToString(s.vault.Hash("contact\x00" + c.ID + "\x00" + c.Phone + "\x00" + c.Email)))
}

// Contact implements customer.Directory.
func (s *Store) Contact(_ context.Context, ref customer.Ref) (c customer.Contact, err error) {
	var sealed []byte
	if found, err := s.lookup("SELECT sealed FROM customers WHERE ref = ?", []any{string(ref)}, &sealed); !found {
		return c, err
	}
	err = s.unseal(sealed, &c)
	return c, err
}

func (s *Store) customerRow(c customer.Contact) (customerRow, error) {
	hash := func(kind, key string) []byte {
		if key == "" {
			return nil
		}
		return s.vault.Hash(kind + "\x00" + key)
	}
	sealed, err := s.seal(c)
	return customerRow{
		Ref:       s.ContactRef(c),
		PhoneHash: hash("phone", customer.PhoneKey(c.Phone)),
		EmailHash: hash("email", customer.EmailKey(c.Email)),
		IDHash:    hash("id", c.ID),
		Sealed:    sealed,
	}, err
}

// insertCustomers adds the rows that are new. One that another import added is
// now shared, so that import's failure must no longer remove it.
func insertCustomers(tx *gorm.DB, rows []customerRow) error {
	return insert(tx.Clauses(clause.OnConflict{
		Columns:   []clause.Column{{Name: "ref"}},
		DoUpdates: clause.Assignments(map[string]any{"import_id": nil}),
		Where:     clause.Where{Exprs: []clause.Expression{gorm.Expr("customers.import_id <> COALESCE(excluded.import_id, 0)")}},
	}).Session(&gorm.Session{}), distinct(rows, func(r customerRow) customer.Ref { return r.Ref }))
}
