package store

import (
	"context"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"sahayak/internal/fault"
	"sahayak/internal/ident"
	"sahayak/internal/library"
	"sahayak/internal/live"
	"sahayak/internal/policy"
	"sahayak/internal/run"
)

type sourceRow struct {
	AgentID string         `gorm:"primaryKey"`
	Name    string         `gorm:"primaryKey"`
	Body    library.Source `gorm:"serializer:json"`
}

func (sourceRow) TableName() string { return "context_sources" }

type decisionRow struct {
	ID, RunID                       ident.ID
	AgentID, Principal, Permissions string
	Body                            library.Decision `gorm:"serializer:json"`
}

func (decisionRow) TableName() string { return "context_decisions" }

type givenRow struct {
	RunID                        ident.ID `gorm:"primaryKey;autoIncrement:false"`
	Principal, AgentID, SourceID string   `gorm:"primaryKey"`
	SourceType                   string
	DecisionID                   ident.ID
}

func (givenRow) TableName() string { return "context_given" }

// ContextSources implements library.Store.
func (s *Store) ContextSources(ctx context.Context, agentID string) ([]library.Source, error) {
	return decodeColumn[library.Source](s.read(ctx).Model(&sourceRow{}).Where("agent_id = ?", agentID).Order("name"), "body")
}

// PutContextSource implements library.Store.
func (s *Store) PutContextSource(ctx context.Context, agentID string, source library.Source) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&sourceRow{agentID, source.Name, source}).Error
	})
}

// DeleteContextSource removes one of an agent's sources.
func (s *Store) DeleteContextSource(ctx context.Context, agentID, name string) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		return touched(tx.Where("agent_id = ? AND name = ?", agentID, name).Delete(&sourceRow{}), fault.NotFound("source", name))
	})
}

// AddContextDecision implements library.Store. One outside any run is logged as its own.
func (s *Store) AddContextDecision(ctx context.Context, d library.Decision) error {
	defer s.notices.Publish(live.Runs)
	given := convert(distinct(d.Selected, func(document library.Selected) string { return document.ID }), func(document library.Selected) givenRow {
		return givenRow{d.RunID, d.Principal, d.AgentID, document.ID, document.Type, d.ID}
	})
	return s.write(ctx, func(tx *gorm.DB) error {
		if d.RunID == 0 {
			alone := run.Run{ID: d.ID, Kind: run.Context, Principal: d.Principal, AgentID: d.AgentID, Message: d.Task, Detail: []byte("{}")}
			if err := tx.Create(new(detailedRow(&alone))).Error; err != nil {
				return err
			}
		}
		err := tx.Create(&decisionRow{d.ID, d.RunID, d.AgentID, d.Principal, d.Permissions, d}).Error
		if err != nil || len(given) == 0 {
			return err
		}
		return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(given).Error
	})
}

// ContextDecisions returns a run's latest decisions, newest first.
func (s *Store) ContextDecisions(ctx context.Context, runID ident.ID, limit int) ([]library.Decision, error) {
	return decodeColumn[library.Decision](s.read(ctx).Model(&decisionRow{}).Where("run_id = ? OR id = ?", runID, runID).Order("id DESC").Limit(limit), "body")
}

// GivenContext implements gate.Store.
func (s *Store) GivenContext(ctx context.Context, agentID, principalID string, runID, since ident.ID) (given policy.Context, err error) {
	own := func() *gorm.DB {
		return s.read(ctx).Where("run_id = ? AND principal = ? AND agent_id = ?", runID, principalID, agentID)
	}
	var latest []decisionRow
	if err := own().Select("id", "permissions").Where("id >= ?", since).Order("id DESC").Limit(1).Find(&latest).Error; err != nil || len(latest) == 0 {
		return given, err
	}
	var rows []givenRow
	err = own().Where("decision_id >= ?", since).Order("source_id").Find(&rows).Error
	return policy.Context{
		PermissionSnapshotID: latest[0].Permissions, DecisionID: latest[0].ID.String(),
		Selected: convert(rows, func(row givenRow) policy.Document { return policy.Document{ID: row.SourceID, Type: row.SourceType} }),
	}, err
}
