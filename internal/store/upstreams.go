package store

import (
	"context"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"sahayak/internal/live"
	"sahayak/internal/upstream"
)

type upstreamRow struct {
	Name     string            `gorm:"primaryKey"`
	Settings upstream.Upstream `gorm:"serializer:json"`
	Sealed   []byte
}

func (upstreamRow) TableName() string { return "upstreams" }

// Upstreams implements upstream.Store.
func (s *Store) Upstreams(ctx context.Context) ([]upstream.Stored, error) {
	var rows []upstreamRow
	if err := s.read(ctx).Find(&rows).Error; err != nil {
		return nil, err
	}
	stored := make([]upstream.Stored, len(rows))
	for i, row := range rows {
		stored[i].Upstream = row.Settings
		if err := s.unseal(row.Sealed, &stored[i].Secrets); err != nil {
			return nil, err
		}
	}
	return stored, nil
}

// SaveUpstream implements upstream.Store.
func (s *Store) SaveUpstream(ctx context.Context, u upstream.Stored) error {
	sealed, err := s.seal(u.Secrets)
	if err != nil {
		return err
	}
	defer s.notices.Publish(live.Upstreams)
	return s.write(ctx, func(tx *gorm.DB) error {
		return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&upstreamRow{u.Name, u.Upstream, sealed}).Error
	})
}

// DeleteUpstream implements upstream.Store.
func (s *Store) DeleteUpstream(ctx context.Context, name string) error {
	defer s.notices.Publish(live.Upstreams)
	return s.write(ctx, func(tx *gorm.DB) error { return tx.Where("name = ?", name).Delete(&upstreamRow{}).Error })
}
