package store

import (
	"cmp"
	"context"
	"errors"

	"github.com/goccy/go-json"
	"gorm.io/gorm"

	"sahayak/internal/ident"
	"sahayak/internal/overview"
)

// rollUpPiece bounds how long a roll-up holds the writer.
const rollUpPiece = 500

var errRolledUp = errors.New("another server has rolled these tallies up")

// freshTalliesRow is what one commit of turns adds to the overview.
type freshTalliesRow struct {
	ID   ident.ID
	Body string
}

func (freshTalliesRow) TableName() string { return "fresh_tallies" }

type freshTally struct {
	overview.Key
	Amount int64
}

func insertFreshTallies(tx *gorm.DB, turns []*encodedTurn) error {
	tallies := overview.Tallies{}
	for _, turn := range turns {
		if turn.counted != nil {
			tallies.AddTurn(turn.counted)
		}
	}
	if len(tallies) == 0 {
		return nil
	}
	list := make([]freshTally, 0, len(tallies))
	for key, amount := range tallies {
		list = append(list, freshTally{key, amount})
	}
	body, err := json.Marshal(list)
	if err != nil {
		return err
	}
	return tx.Exec("INSERT INTO fresh_tallies (id, body) VALUES (?, ?)", int64(ident.New()), string(body)).Error
}

func sumFreshTallies(rows []freshTalliesRow) (overview.Tallies, error) {
	tallies := overview.Tallies{}
	for _, row := range rows {
		var list []freshTally
		if err := json.Unmarshal([]byte(row.Body), &list); err != nil {
			return nil, err
		}
		for _, t := range list {
			tallies[t.Key] += t.Amount
		}
	}
	return tallies, nil
}

// RollUp implements overview.Store. It reads outside the writer, and starts a piece
// again if another server has taken any of it meanwhile.
func (s *Store) RollUp(ctx context.Context) error {
	for {
		var rows []freshTalliesRow
		if err := s.read(ctx).Order("id").Limit(rollUpPiece).Find(&rows).Error; err != nil || len(rows) == 0 {
			return err
		}
		tallies, err := sumFreshTallies(rows)
		if err != nil {
			return err
		}
		err = s.write(ctx, func(tx *gorm.DB) error {
			taken := tx.Exec("DELETE FROM fresh_tallies WHERE id IN ?", convert(rows, func(r freshTalliesRow) ident.ID { return r.ID }))
			if taken.Error != nil || taken.RowsAffected < int64(len(rows)) {
				return cmp.Or(taken.Error, errRolledUp)
			}
			return addTallies(tx, tallies)
		})
		if !errors.Is(err, errRolledUp) && (err != nil || len(rows) < rollUpPiece) {
			return err
		}
	}
}
