package store

import (
	"context"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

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
	return s.write(ctx, func(tx *gorm.DB) error {
		return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&providerRow{p.ID, p, s.vault.Seal([]byte(p.APIKey))}).Error
	})
}

// DeleteProvider implements llm.Store.
func (s *Store) DeleteProvider(ctx context.Context, id string) error {
	return s.write(ctx, func(tx *gorm.DB) error { return tx.Where("id = ?", id).Delete(&providerRow{}).Error })
}
