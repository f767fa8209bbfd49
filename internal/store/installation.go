package store

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"sahayak/internal/conversation"
	"sahayak/internal/ident"
	"sahayak/internal/order"
	"sahayak/internal/webhook"
)

const dataKeyName = "data_key"

type installationRow struct {
	Name  string `gorm:"primaryKey"`
	Value []byte
}

func (installationRow) TableName() string { return "installation" }

func (s *Store) fact(ctx context.Context, name string) ([]byte, error) {
	var row installationRow
	err := s.read(ctx).Where("name = ?", name).Limit(1).Find(&row).Error
	return row.Value, err
}

// DataKey implements secret.KeyStore.
func (s *Store) DataKey(ctx context.Context) ([]byte, error) { return s.fact(ctx, dataKeyName) }

// SwapDataKey implements secret.KeyStore.
func (s *Store) SwapDataKey(ctx context.Context, previous, next []byte) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		if previous == nil {
			return tx.Create(&installationRow{dataKeyName, next}).Error
		}
		return touched(tx.Model(&installationRow{}).Where("name = ? AND value = ?", dataKeyName, previous).Update("value", next),
			errors.New("another process changed the master key"))
	})
}

// Once runs a step of setting up, unless it has been completed before. A step
// that is cut short runs again, so it must be safe to repeat.
func (s *Store) Once(ctx context.Context, name string, step func() error) error {
	unlock, err := s.Lock(ctx, "once "+name)
	if err != nil {
		return err
	}
	defer unlock()
	if done, err := s.fact(ctx, name); err != nil || done != nil {
		return err
	}
	if err := step(); err != nil {
		return err
	}
	return s.write(ctx, func(tx *gorm.DB) error {
		return tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&installationRow{name, []byte("done")}).Error
	})
}

// Sweep deletes what has expired: kept replies, old guesses and deliveries, and
// imports that a crash left unfinished.
func (s *Store) Sweep(ctx context.Context) error {
	const longestImport = 6 * time.Hour
	now := s.now().UTC()
	var abandoned []ident.ID
	err := s.read(ctx).Model(&unfinishedImportRow{}).Where("id < ?", ident.At(now.Add(-longestImport))).Pluck("id", &abandoned).Error
	for _, id := range abandoned {
		err = errors.Join(err, s.discardImport(ctx, id))
	}
	return errors.Join(err,
		s.endRunsNow(ctx, "expires_at <= ?", now),
		s.deleteInPieces(ctx, "handovers", "expires_at <= ?", now),
		s.deleteInPieces(ctx, "budget_holds", "id < ?", ident.At(now.Add(-holdLifetime))),
		s.deleteInPieces(ctx, "quota_counters", "ends < ?", now),
		s.deleteInPieces(ctx, "replays", "created_at < ?", now.Add(-conversation.ReplayWindow)),
		s.deleteInPieces(ctx, "webhook_deliveries", "id < ?", ident.At(now.Add(-webhook.Retention))),
		s.deleteInPieces(ctx, "order_guesses", "created_at < ?", now.Add(-order.GuessWindow)))
}

// deleteInPieces leaves the writer to others between pieces.
func (s *Store) deleteInPieces(ctx context.Context, table, condition string, values ...any) error {
	const piece = 2000
	for deleted := int64(piece); deleted == piece; {
		err := s.write(ctx, func(tx *gorm.DB) error {
			result := tx.Exec("DELETE FROM "+table+" WHERE "+s.dialect.rowID+" IN (?)", tx.Table(table).Select(s.dialect.rowID).Where(condition, values...).Limit(piece))
			deleted = result.RowsAffected
			return result.Error
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) seal(value any) ([]byte, error) {
	plain, err := json.Marshal(value)
	return s.vault.Seal(plain), err
}

func (s *Store) unseal(sealed []byte, into any) error {
	plain, err := s.vault.Open(sealed)
	if err != nil {
		return err
	}
	return json.Unmarshal(plain, into)
}
