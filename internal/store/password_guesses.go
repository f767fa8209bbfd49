package store

import (
	"context"
	"encoding/hex"
	"time"

	"gorm.io/gorm"

	"sahayak/internal/auth"
)

// counterRow is a count that lapses. Denials and guesses at passwords share the table of quotas.
type counterRow struct {
	Name string
	Used int
	Ends time.Time
}

func (counterRow) TableName() string { return "quota_counters" }

func addToCounter(tx *gorm.DB, name string, ends time.Time) error {
	return tx.Exec("INSERT INTO quota_counters (name, used, ends) VALUES (?, 1, ?) ON CONFLICT (name) DO UPDATE SET used = quota_counters.used + 1", name, ends).Error
}

// guessCounter hides whose address or account is counted.
func (s *Store) guessCounter(a auth.Allowance) string {
	return hex.EncodeToString(s.vault.Hash("guess\x00" + a.Name))
}

// TakeGuess implements auth.GuessStore.
func (s *Store) TakeGuess(ctx context.Context, allowances []auth.Allowance, window time.Duration) (wait time.Duration, err error) {
	now := s.now().UTC()
	check := func(db *gorm.DB) error {
		for _, a := range allowances {
			var full counterRow
			if err := db.Where("name = ? AND used >= ? AND ends > ?", s.guessCounter(a), a.Limit, now).Find(&full).Error; err != nil {
				return err
			}
			wait = max(wait, full.Ends.Sub(now))
		}
		return nil
	}
	// Looking first keeps a guesser who is locked out away from the writer.
	if err := check(s.read(ctx)); err != nil || wait > 0 {
		return wait, err
	}
	err = s.write(ctx, func(tx *gorm.DB) error {
		if err := check(tx); err != nil || wait > 0 {
			return err
		}
		names := convert(allowances, s.guessCounter)
		err := tx.Where("name IN ? AND ends <= ?", names, now).Delete(&counterRow{}).Error
		for _, name := range names {
			if err == nil {
				err = addToCounter(tx, name, now.Add(window))
			}
		}
		return err
	})
	return wait, err
}

// ReturnGuess implements auth.GuessStore.
func (s *Store) ReturnGuess(ctx context.Context, allowances []auth.Allowance) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		return tx.Exec("UPDATE quota_counters SET used = used - 1 WHERE name IN ? AND used > 0", convert(allowances, s.guessCounter)).Error
	})
}
