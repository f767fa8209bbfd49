package store

import (
	"context"
	"database/sql"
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

// Watermark implements overview.Store.
func (s *Store) Watermark(ctx context.Context) (ident.ID, error) { return watermark(s.read(ctx)) }

func watermark(db *gorm.DB) (id ident.ID, err error) {
	err = db.Raw("SELECT value FROM counters WHERE name = 'tallied'").Scan(&id).Error
	return id, err
}

// Turns implements overview.Store. Of a run it fills in the id, the agent, the
// outcome and whether it is a test.
func (s *Store) Turns(_ context.Context, after, before ident.ID, limit int) ([]overview.Turn, error) {
	const query = `SELECT r.id, r.agent_id, r.test, r.outcome, p.id, p.outcome FROM runs r
		LEFT JOIN runs p ON r.turn > 1 AND p.conversation_id = r.conversation_id AND p.turn = r.turn - 1
		WHERE r.id > ? AND r.id < ? AND r.kind = 'chat' ORDER BY r.id LIMIT ?`
	if err := s.turns.flush(); err != nil {
		return nil, err
	}
	return lookupAll(s, query, []any{after, before, limit}, func(rows *sql.Rows, turn *overview.Turn) error {
		var (
			previous                 sql.Null[ident.ID]
			outcome, previousOutcome sql.RawBytes
		)
		turn.Run = &run.Run{}
		if err := rows.Scan(&turn.ID, &turn.AgentID, &turn.Test, &outcome, &previous, &previousOutcome); err != nil {
			return err
		}
		if err := decodeOutcome(outcome, turn.Run); err != nil || !previous.Valid {
			return err
		}
		turn.Previous = &run.Run{ID: previous.V}
		return decodeOutcome(previousOutcome, turn.Previous)
	})
}

// LastRun implements overview.Store.
func (s *Store) LastRun(ctx context.Context, before ident.ID) (id ident.ID, err error) {
	if err := s.turns.flush(); err != nil {
		return 0, err
	}
	err = s.read(ctx).Model(&runRow{}).Select("id").Where("id < ?", before).Order("id DESC").Limit(1).Scan(&id).Error
	return id, err
}

// AddTallies implements overview.Store.
func (s *Store) AddTallies(ctx context.Context, tallies overview.Tallies, from, to ident.ID) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		moved := tx.Exec("UPDATE counters SET value = ? WHERE name = 'tallied' AND value = ?", to, from)
		if moved.RowsAffected == 0 {
			return moved.Error
		}
		return addTallies(tx, tallies)
	})
}

func addTallies(tx *gorm.DB, tallies overview.Tallies) error {
	var rows []tallyRow
	for key, amount := range tallies.InEverySpan() {
		rows = append(rows, tallyRow{key.Measure, int64(key.Span.Seconds()), key.Start.Unix(), key.AgentID, key.Name, amount})
	}
	if len(rows) == 0 {
		return nil
	}
	return tx.Clauses(clause.OnConflict{
		Columns:   []clause.Column{{Name: "measure"}, {Name: "span"}, {Name: "start"}, {Name: "agent_id"}, {Name: "name"}},
		DoUpdates: clause.Set{{Column: clause.Column{Name: "count"}, Value: gorm.Expr("tallies.count + excluded.count")}},
	}).Create(rows).Error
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
func (s *Store) SumTallies(ctx context.Context, agents []string, questions []overview.Question) (answers []overview.Sums, mark ident.ID, err error) {
	err = s.snapshot(ctx, func(tx *gorm.DB) error {
		for _, question := range questions {
			sums, err := sumTallies(tx, agents, question)
			if err != nil {
				return err
			}
			answers = append(answers, sums)
		}
		mark, err = watermark(tx)
		return err
	})
	return answers, mark, err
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
