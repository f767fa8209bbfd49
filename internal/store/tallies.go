package store

import (
	"context"
	"errors"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"sahayak/internal/ident"
	"sahayak/internal/overview"
	"sahayak/internal/run"
)

type tallyRow struct {
	Measure       overview.Measure
	Span, Start   int64
	AgentID, Name string
	Count         int64
}

func (tallyRow) TableName() string { return "tallies" }

func addTallies(tx *gorm.DB, tallies overview.Tallies) error {
	var rows []tallyRow
	for span, amounts := range tallies.InEverySpan() {
		for key, amount := range amounts {
			rows = append(rows, tallyRow{key.Measure, int64(span.Seconds()), key.Start, key.AgentID, key.Name, amount})
		}
	}
	return insert(tx.Clauses(clause.OnConflict{
		Columns:   []clause.Column{{Name: "measure"}, {Name: "span"}, {Name: "start"}, {Name: "agent_id"}, {Name: "name"}},
		DoUpdates: clause.Set{{Column: clause.Column{Name: "count"}, Value: gorm.Expr("tallies.count + excluded.count")}},
	}).Session(&gorm.Session{}), rows)
}

// tallyRating counts a rating that is about to be stored, in place of any earlier one.
func tallyRating(tx *gorm.DB, id ident.ID, helpful bool) error {
	var rated struct {
		AgentID string
		Helpful *bool
	}
	err := tx.Table("runs").Select("agent_id, helpful").Joins("LEFT JOIN ratings ON run_id = id").Where("id = ? AND kind = ? AND NOT test", id, run.Chat).Take(&rated).Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	tallies := overview.Tallies{}
	if tallies.AddRating(rated.AgentID, id, helpful, 1); rated.Helpful != nil {
		tallies.AddRating(rated.AgentID, id, *rated.Helpful, -1)
	}
	return addTallies(tx, tallies)
}

// SumTallies implements overview.Store.
func (s *Store) SumTallies(ctx context.Context, agents []string, questions []overview.Question) (answers []overview.Sums, fresh overview.Tallies, err error) {
	if err := s.turns.flush(); err != nil {
		return nil, nil, err
	}
	var rows []freshTalliesRow
	err = s.snapshot(ctx, func(tx *gorm.DB) error {
		for _, question := range questions {
			sums, err := sumTallies(tx, agents, question)
			if err != nil {
				return err
			}
			answers = append(answers, sums)
		}
		return tx.Find(&rows).Error
	})
	if err != nil {
		return nil, nil, err
	}
	fresh, err = sumFreshTallies(rows)
	return answers, fresh, err
}

func sumTallies(tx *gorm.DB, agents []string, question overview.Question) (overview.Sums, error) {
	sums := overview.Sums{}
	for _, stretch := range question.Stretches {
		query := tx.Select("measure, name, SUM(count) AS count").Group("measure, name").
			Where("measure IN ? AND span = ? AND start >= ? AND start < ?", question.Measures, int64(stretch.Span.Seconds()), stretch.From.Unix(), stretch.To.Unix())
		if agents != nil {
			query = query.Where("agent_id IN ?", agents)
		}
		var rows []tallyRow
		if err := query.Find(&rows).Error; err != nil {
			return nil, err
		}
		for _, row := range rows {
			sums.Add(row.Measure, row.Name, row.Count)
		}
	}
	return sums, nil
}
