package store

import (
	"context"
	"encoding/base64"

	"sahayak/internal/customer"
)

type customerRow struct {
	Ref                          customer.Ref `gorm:"primaryKey"`
	PhoneHash, EmailHash, IDHash []byte
	Sealed                       []byte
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
