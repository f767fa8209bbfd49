package store

import (
	"context"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// spareModels is how many unused models are kept, for an edit that is still being
// saved or is about to be undone.
const spareModels = 4

type modelRow struct {
	Fingerprint string `gorm:"primaryKey"`
	CreatedAt   time.Time
	Data        []byte
}

func (modelRow) TableName() string { return "models" }

// Model implements agent.ModelStore.
func (s *Store) Model(ctx context.Context, fingerprint string) ([]byte, error) {
	var row modelRow
	err := s.read(ctx).Where("fingerprint = ?", fingerprint).Limit(1).Find(&row).Error
	return row.Data, err
}

// SaveModel implements agent.ModelStore.
func (s *Store) SaveModel(ctx context.Context, fingerprint string, data []byte) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&modelRow{fingerprint, s.now().UTC(), data}).Error
	})
}

// PruneModels implements agent.ModelStore.
func (s *Store) PruneModels(ctx context.Context, keep []string) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		spare := tx.Model(&modelRow{}).Select("fingerprint").Where("fingerprint NOT IN ?", keep).Order("created_at DESC").Limit(spareModels)
		return tx.Where("fingerprint NOT IN ? AND fingerprint NOT IN (?)", keep, spare).Delete(&modelRow{}).Error
	})
}
