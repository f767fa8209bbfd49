package store

import (
	"context"
	"log/slog"
	"time"

	"gorm.io/gorm"

	"sahayak/internal/ident"
	"sahayak/internal/llm"
)

// holdLifetime ends the holds of a server that died with calls in flight.
const holdLifetime = 10 * time.Minute

type holdRow struct {
	ID        ident.ID `gorm:"primaryKey;autoIncrement:false"`
	Principal string
	llm.Spend
}

func (holdRow) TableName() string { return "budget_holds" }

// HoldBudget implements llm.Store.
func (s *Store) HoldBudget(ctx context.Context, principal string, since time.Time, claim llm.Spend, admit func(spent, held llm.Spend) error) (release func(), err error) {
	const (
		sumSpent = "SELECT COALESCE(SUM(cost), 0) AS cost, COALESCE(SUM(input_tokens + output_tokens), 0) AS tokens FROM model_usage WHERE principal = ? AND hour >= ?"
		sumHeld  = "SELECT COALESCE(SUM(cost), 0) AS cost, COALESCE(SUM(tokens), 0) AS tokens FROM budget_holds WHERE principal = ? AND id > ?"
	)
	row := holdRow{ident.New(), principal, claim}
	err = s.write(ctx, func(tx *gorm.DB) error {
		var spent, held llm.Spend
		return firstError(
			func() error {
				return tx.Raw(sumHeld, principal, ident.At(time.Now().Add(-holdLifetime))).Scan(&held).Error
			},
			func() error { return tx.Raw(sumSpent, principal, since.Unix()).Scan(&spent).Error },
			func() error { return admit(spent, held) },
			func() error { return tx.Create(&row).Error },
		)
	})
	return func() {
		// The call's usage is committed by now, so this needs no turn.
		if err := s.writer.Where("id = ?", row.ID).Delete(&holdRow{}).Error; err != nil {
			slog.Warn("a hold on a budget stays until it expires", "principal", principal, "error", err)
		}
	}, err
}
