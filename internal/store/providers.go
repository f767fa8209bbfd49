package store

import (
	"context"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"sahayak/internal/live"
	"sahayak/internal/llm"
	"sahayak/internal/secret"
)

type providerRow struct {
	ID       string
	Settings llm.Provider `gorm:"serializer:json"`
	APIKey   []byte
}

func (providerRow) TableName() string { return "providers" }

// Providers implements llm.Store.
func (s *Store) Providers(ctx context.Context) ([]llm.Provider, error) {
	var rows []providerRow
	if err := s.read(ctx).Order("id").Find(&rows).Error; err != nil {
		return nil, err
	}
	providers := make([]llm.Provider, len(rows))
	for i, row := range rows {
		key, err := s.vault.Open(row.APIKey)
		if err != nil {
			return nil, err
		}
		providers[i] = row.Settings
		providers[i].APIKey = secret.Text(key)
	}
	return providers, nil
}

// SaveProvider implements llm.Store.
func (s *Store) SaveProvider(ctx context.Context, p llm.Provider) error {
	defer s.notices.Publish(live.Models)
	return s.write(ctx, func(tx *gorm.DB) error {
		return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&providerRow{p.ID, p, s.vault.Seal([]byte(p.APIKey))}).Error
	})
}

// DeleteProvider implements llm.Store.
func (s *Store) DeleteProvider(ctx context.Context, id string) error {
	defer s.notices.Publish(live.Models)
	return s.write(ctx, func(tx *gorm.DB) error { return tx.Where("id = ?", id).Delete(&providerRow{}).Error })
}

// purgePrefix starts the name of the counter of a principal's purges.
const purgePrefix = "purges of "

// AddPurge implements llm.Store.
func (s *Store) AddPurge(ctx context.Context, principal string) (count int64, err error) {
	const add = "INSERT INTO counters (name, value) VALUES (?, 1) ON CONFLICT (name) DO UPDATE SET value = counters.value + 1 RETURNING value"
	defer s.notices.Publish(live.Models)
	err = s.write(ctx, func(tx *gorm.DB) error { return tx.Raw(add, purgePrefix+principal).Scan(&count).Error })
	return count, err
}

// Purges implements llm.Store.
func (s *Store) Purges(ctx context.Context) (map[string]int64, error) {
	var rows []struct {
		Name  string
		Value int64
	}
	err := s.read(ctx).Table("counters").Where("name LIKE ?", purgePrefix+"%").Find(&rows).Error
	counts := make(map[string]int64, len(rows))
	for _, row := range rows {
		counts[strings.TrimPrefix(row.Name, purgePrefix)] = row.Value
	}
	return counts, err
}
