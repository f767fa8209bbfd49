package store

import (
	"context"
	"time"

	"gorm.io/gorm"
)

type handoverRow struct {
	Digest    []byte
	ExpiresAt time.Time
	Sealed    []byte
}

func (handoverRow) TableName() string { return "handovers" }

func (s *Store) handoverDigest(name string) []byte { return s.vault.Hash("handover\x00" + name) }

// Leave keeps a value, sealed, for a later request that any server may get. The
// name must be new.
func (s *Store) Leave(ctx context.Context, name string, value any, lifetime time.Duration) error {
	sealed, err := s.seal(value)
	if err != nil {
		return err
	}
	return s.write(ctx, func(tx *gorm.DB) error {
		return tx.Create(&handoverRow{s.handoverDigest(name), s.now().UTC().Add(lifetime), sealed}).Error
	})
}

// Peek reads what was left under a name, unless it has expired or been taken.
func (s *Store) Peek(_ context.Context, name string, into any) (found bool, err error) {
	const query = "SELECT sealed FROM handovers WHERE digest = ? AND expires_at > ?"
	var sealed []byte
	if found, err = s.lookup(query, []any{s.handoverDigest(name), s.now().UTC()}, &sealed); found {
		err = s.unseal(sealed, into)
	}
	return found && err == nil, err
}

// Take is Peek, but of any number of callers only one finds the value.
func (s *Store) Take(ctx context.Context, name string, into any) (found bool, err error) {
	if found, err = s.Peek(ctx, name, into); !found {
		return false, err
	}
	err = s.write(ctx, func(tx *gorm.DB) error {
		deleted := tx.Exec("DELETE FROM handovers WHERE digest = ?", s.handoverDigest(name))
		found = deleted.RowsAffected == 1
		return deleted.Error
	})
	return found && err == nil, err
}
