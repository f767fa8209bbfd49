package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"gorm.io/gorm"

	"sahayak/internal/customer"
	"sahayak/internal/ident"
	"sahayak/internal/order"
)

type orderRow struct {
	ID           int64 `gorm:"primaryKey;autoIncrement:false"`
	AgentID      string
	Core, Number string
	ImportID     ident.ID
	Sample       bool
	Owners, Body string

	keepsOwners bool
}

func (orderRow) TableName() string { return "orders" }

type ownerRow struct {
	OrderID int64
	Ref     string
}

func (ownerRow) TableName() string { return "order_owners" }

type guessRow struct {
	Target    string
	CreatedAt time.Time
}

func (guessRow) TableName() string { return "order_guesses" }

// OrdersByCore implements order.Store.
func (s *Store) OrdersByCore(ctx context.Context, agentID, core string) ([]order.Order, error) {
	const query = `SELECT number, sample, owners, body FROM orders
		WHERE agent_id = ? AND core = ? AND import_id NOT IN (SELECT id FROM unfinished_imports) ORDER BY id DESC`
	rows, err := lookupAll(s, query, []any{agentID, core}, func(rows *sql.Rows, r *orderRow) error {
		return rows.Scan(&r.Number, &r.Sample, &r.Owners, &r.Body)
	})
	if err != nil {
		return nil, err
	}
	var orders []order.Order
	for i, row := range rows {
		if slices.ContainsFunc(rows[:i], func(newer orderRow) bool { return newer.Number == row.Number }) {
			continue
		}
		o := order.Order{Sample: row.Sample}
		if err := json.Unmarshal([]byte(row.Body), &o); err != nil {
			return nil, err
		}
		for ref := range strings.FieldsSeq(row.Owners) {
			owner, err := s.Contact(ctx, customer.Ref(ref))
			if err != nil {
				return nil, err
			}
			o.Owners = append(o.Owners, owner)
		}
		orders = append(orders, o)
	}
	return orders, nil
}

// DeleteOrder removes an imported order, if there is one.
func (s *Store) DeleteOrder(ctx context.Context, agentID string, number order.Number) error {
	return s.removeOrdersWhere(ctx, "agent_id = ? AND core = ? AND number = ?", agentID, number.Core(), number.Key())
}

// Guesses implements order.Store.
func (s *Store) Guesses(_ context.Context, target string, since time.Time) (count int, err error) {
	_, err = s.lookup("SELECT COUNT(*) FROM order_guesses WHERE target = ? AND created_at >= ?", []any{target, since.UTC()}, &count)
	return count, err
}

// AddGuess implements order.Store.
func (s *Store) AddGuess(ctx context.Context, target string, at time.Time) error {
	return s.write(ctx, func(tx *gorm.DB) error { return tx.Create(&guessRow{target, at.UTC()}).Error })
}
