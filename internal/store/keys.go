package store

import (
	"context"
	"time"

	"gorm.io/gorm"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
)

type keyRow struct {
	ID            string
	Digest        []byte
	Name, Hint    string
	Scopes        []auth.Scope `gorm:"serializer:json"`
	Agents        []string     `gorm:"serializer:json"`
	RatePerMinute int
	ModelLimits   auth.ModelLimits `gorm:"serializer:json"`
	CreatedAt     time.Time
	RevokedAt     *time.Time
}

func (keyRow) TableName() string { return "api_keys" }

func (r keyRow) key() auth.Key {
	return auth.Key{
		Principal: auth.Principal{ID: r.ID, Name: r.Name, Scopes: r.Scopes, Agents: r.Agents, RatePerMinute: r.RatePerMinute, ModelLimits: r.ModelLimits},
		Hint:      r.Hint,
		CreatedAt: r.CreatedAt,
		RevokedAt: r.RevokedAt,
	}
}

// AddKey implements auth.KeyStore.
func (s *Store) AddKey(ctx context.Context, key auth.Key, digest []byte) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		return tx.Create(&keyRow{
			ID: key.ID, Digest: digest, Name: key.Name, Hint: key.Hint, ModelLimits: key.ModelLimits,
			Scopes: key.Scopes, Agents: key.Agents, RatePerMinute: key.RatePerMinute, CreatedAt: key.CreatedAt,
		}).Error
	})
}

// KeyByDigest implements auth.KeyStore.
func (s *Store) KeyByDigest(ctx context.Context, digest []byte) (auth.Key, error) {
	var row keyRow
	err := s.read(ctx).Where("digest = ? AND revoked_at IS NULL", digest).Take(&row).Error
	return row.key(), orNotFound(err, "key", "")
}

// Keys implements auth.KeyStore.
func (s *Store) Keys(ctx context.Context) ([]auth.Key, error) {
	var rows []keyRow
	err := s.read(ctx).Order("created_at, id").Find(&rows).Error
	return convert(rows, keyRow.key), err
}

// LimitKey implements auth.KeyStore.
func (s *Store) LimitKey(ctx context.Context, id string, limits auth.ModelLimits) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		return touched(tx.Where("id = ?", id).Select("model_limits").Updates(&keyRow{ModelLimits: limits}), fault.NotFound("key", id))
	})
}

// RevokeKey implements auth.KeyStore.
func (s *Store) RevokeKey(ctx context.Context, id string, at time.Time) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		result := tx.Model(&keyRow{}).Where("id = ?", id).Update("revoked_at", gorm.Expr("COALESCE(revoked_at, ?)", at))
		return touched(result, fault.NotFound("key", id))
	})
}
