package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"sahayak/internal/gate"
	"sahayak/internal/ident"
	"sahayak/internal/live"
)

type securityEventRow struct {
	ID                 ident.ID `gorm:"primaryKey;autoIncrement:false"`
	Type               gate.EventType
	AgentID, Principal string
	RunID, CallID      ident.ID
	Detail             string
}

func (securityEventRow) TableName() string { return "security_events" }

func (r securityEventRow) event() gate.Event {
	return gate.Event{ID: r.ID, Type: r.Type, CreatedAt: r.ID.Time(), AgentID: r.AgentID, Principal: r.Principal, RunID: r.RunID, CallID: r.CallID, Detail: r.Detail}
}

func insertEvents(tx *gorm.DB, events []gate.Event) error {
	return insert(tx, convert(events, func(e gate.Event) securityEventRow {
		return securityEventRow{e.ID, e.Type, e.AgentID, e.Principal, e.RunID, e.CallID, e.Detail}
	}))
}

// SecurityEvents returns a page of events, newest first.
func (s *Store) SecurityEvents(ctx context.Context, f gate.EventFilter) ([]gate.Event, error) {
	if err := s.turns.flush(); err != nil {
		return nil, err
	}
	var rows []securityEventRow
	err := narrow(s.read(ctx).Order("id DESC").Limit(f.Limit),
		condition{f.RunID != 0, "run_id = ? AND run_id <> 0", f.RunID},
		condition{f.Type != "", "type = ?", f.Type},
		condition{f.Agents != nil, "agent_id IN ?", f.Agents},
		condition{f.Principal != "", "principal = ?", f.Principal},
		condition{f.Before != 0, "id < ?", f.Before}).Find(&rows).Error
	return convert(rows, securityEventRow.event), err
}

type quarantineRow gate.Quarantine

func (quarantineRow) TableName() string { return "quarantines" }

// Quarantined implements gate.Store.
func (s *Store) Quarantined(_ context.Context, principalID string) (bool, error) {
	return s.lookup("SELECT 1 FROM quarantines WHERE principal = ?", []any{principalID}, new(int))
}

// Quarantines lists the agents' quarantines in order of principal. Nil means all agents.
func (s *Store) Quarantines(ctx context.Context, agents []string) ([]gate.Quarantine, error) {
	var rows []quarantineRow
	err := narrow(s.read(ctx).Order("principal"), condition{agents != nil, "agent_id IN ?", agents}).Find(&rows).Error
	return convert(rows, func(r quarantineRow) gate.Quarantine { return gate.Quarantine(r) }), err
}

// CountDenial implements gate.Store. It keeps a counter for each second of the window.
func (s *Store) CountDenial(ctx context.Context, principalID string, limit int, window time.Duration) (burst bool, err error) {
	now := s.now().UTC()
	names := make([]string, window/time.Second)
	for ago := range names {
		names[ago] = fmt.Sprintf("denials %s %d", principalID, now.Unix()-int64(ago))
	}
	err = s.write(ctx, func(tx *gorm.DB) error {
		var earlier int
		if err := tx.Model(&counterRow{}).Select("COALESCE(SUM(used), 0)").Where("name IN ?", names).Scan(&earlier).Error; err != nil {
			return err
		}
		if burst = earlier+1 >= limit; burst {
			return tx.Where("name IN ?", names).Delete(&counterRow{}).Error
		}
		return addToCounter(tx, names[0], now.Add(window))
	})
	return burst, err
}

// AddQuarantine implements gate.Store.
func (s *Store) AddQuarantine(ctx context.Context, e gate.Event) error {
	return s.writeWithEvent(ctx, e, func(tx *gorm.DB) *gorm.DB {
		return tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&quarantineRow{e.Principal, e.AgentID, e.Detail, e.CreatedAt})
	})
}

// LiftQuarantine implements gate.Store.
func (s *Store) LiftQuarantine(ctx context.Context, e gate.Event) error {
	return s.writeWithEvent(ctx, e, func(tx *gorm.DB) *gorm.DB { return tx.Where("principal = ?", e.Principal).Delete(&quarantineRow{}) })
}

func (s *Store) writeWithEvent(ctx context.Context, e gate.Event, change func(*gorm.DB) *gorm.DB) error {
	defer s.notices.Publish(live.Gate)
	return s.write(ctx, func(tx *gorm.DB) error {
		if changed := change(tx); changed.Error != nil || changed.RowsAffected == 0 {
			return changed.Error
		}
		return insertEvents(tx, []gate.Event{e})
	})
}

var errQuotaFull = errors.New("a quota is full")

// SpendQuotas implements gate.Store.
func (s *Store) SpendQuotas(ctx context.Context, counters []gate.Counter, spend bool) (full *gate.Counter, err error) {
	// Looking first keeps a caller who is over its quota away from the writer.
	for _, c := range counters {
		if found, err := s.lookup("SELECT 1 FROM quota_counters WHERE name = ? AND used >= ?", []any{c.Key, c.Limit}, new(int)); found || err != nil {
			return &c, err
		}
	}
	if !spend {
		return nil, nil
	}
	err = s.write(ctx, func(tx *gorm.DB) error {
		const take = `INSERT INTO quota_counters (name, used, ends) VALUES (?, 1, ?)
			ON CONFLICT (name) DO UPDATE SET used = quota_counters.used + 1 WHERE quota_counters.used < ?`
		for _, c := range counters {
			if err := touched(tx.Exec(take, c.Key, c.Ends, c.Limit), errQuotaFull); err != nil {
				full = &c
				return err
			}
		}
		return nil
	})
	if errors.Is(err, errQuotaFull) {
		return full, nil
	}
	return nil, err
}
