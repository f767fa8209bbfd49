package store

import (
	"context"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

type vectorRow struct {
	AgentID        string
	Digest, Vector []byte
}

func (vectorRow) TableName() string { return "faq_vectors" }

// Vectors implements assist.VectorStore.
func (s *Store) Vectors(ctx context.Context, agentID string) (map[string][]byte, error) {
	var rows []vectorRow
	err := s.read(ctx).Where("agent_id = ?", agentID).Find(&rows).Error
	vectors := make(map[string][]byte, len(rows))
	for _, row := range rows {
		vectors[string(row.Digest)] = row.Vector
	}
	return vectors, err
}

// AddVectors implements assist.VectorStore.
func (s *Store) AddVectors(ctx context.Context, agentID string, vectors map[string][]byte) error {
	var rows []vectorRow
	for digest, vector := range vectors {
		rows = append(rows, vectorRow{agentID, []byte(digest), vector})
	}
	return s.write(ctx, func(tx *gorm.DB) error { return tx.Clauses(clause.OnConflict{DoNothing: true}).Create(rows).Error })
}

// DeleteVectors implements assist.VectorStore.
func (s *Store) DeleteVectors(ctx context.Context, agentID string, digests []string) error {
	for batch := range slices.Chunk(convert(digests, func(digest string) []byte { return []byte(digest) }), 500) {
		err := s.write(ctx, func(tx *gorm.DB) error {
			return tx.Where("agent_id = ? AND digest IN ?", agentID, batch).Delete(&vectorRow{}).Error
		})
		if err != nil {
			return err
		}
	}
	return nil
}
