package store

import (
	"context"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"sahayak/internal/ident"
	"sahayak/internal/run"
)

type reviewRow struct {
	AgentID string `gorm:"primaryKey"`
	Digest  []byte `gorm:"primaryKey"`
	Through ident.ID
}

func (reviewRow) TableName() string { return "reviews" }

// UnhelpfulRuns implements improve.Store.
func (s *Store) UnhelpfulRuns(ctx context.Context, agentID string, from ident.ID, limit int) ([]run.Run, error) {
	rated := s.read(ctx).Model(&ratingRow{}).Select("run_id").Where("NOT helpful AND run_id >= ?", from)
	// The search starts from the ratings, which are few.
	return s.findRuns(ctx, s.read(ctx).Where("id IN (?) AND "+s.dialect.unindexed+"agent_id = ? AND kind = 'chat' AND NOT test", rated, agentID).Order("id DESC").Limit(limit))
}

// Review implements improve.Store.
func (s *Store) Review(ctx context.Context, agentID string, digests [][]byte, through ident.ID) error {
	rows := convert(digests, func(digest []byte) reviewRow { return reviewRow{agentID, digest, through} })
	rows = distinct(rows, func(r reviewRow) string { return string(r.Digest) })
	return s.write(ctx, func(tx *gorm.DB) error { return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(rows).Error })
}

// Reviews implements improve.Store.
func (s *Store) Reviews(ctx context.Context, agentID string, digests [][]byte) (map[string]ident.ID, error) {
	var rows []reviewRow
	err := s.read(ctx).Where("agent_id = ? AND digest IN ?", agentID, digests).Find(&rows).Error
	through := make(map[string]ident.ID, len(rows))
	for _, row := range rows {
		through[string(row.Digest)] = row.Through
	}
	return through, err
}
