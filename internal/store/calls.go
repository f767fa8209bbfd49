package store

import (
	"cmp"
	"context"
	"time"

	"github.com/goccy/go-json"
	"gorm.io/gorm"

	"sahayak/internal/fault"
	"sahayak/internal/gate"
	"sahayak/internal/ident"
)

type callRow struct {
	ID                 ident.ID `gorm:"primaryKey;autoIncrement:false"`
	AgentID, Principal string
	RunID              ident.ID
	Step               *int
	ConversationID     string
	Verdict, Status    string
	Due                int64
	Identity           []byte
	Body               string
	Sealed             []byte
}

func (callRow) TableName() string { return "calls" }

func (s *Store) callRow(e *gate.Entry) (callRow, error) {
	c := &e.Call
	body, err := json.Marshal(c)
	row := callRow{ID: c.ID, AgentID: c.AgentID, Principal: c.Principal.ID, RunID: c.RunID, Verdict: string(c.Verdict), Status: string(c.Status), Body: string(body)}
	if row.ConversationID = c.Thread(); c.Step > 0 {
		row.Step = new(c.Step)
	}
	if !c.Due.IsZero() {
		row.Due = c.Due.UnixMilli()
	}
	if e.Identity != "" {
		row.Identity = s.vault.Hash("call\x00" + e.Identity)
	}
	if err == nil && e.From == nil {
		row.Sealed, err = s.seal(&e.Private)
	}
	return row, err
}

// Call implements gate.Store.
func (s *Store) Call(_ context.Context, id ident.ID) (c gate.Call, private gate.Private, err error) {
	if err := s.turns.flush(); err != nil {
		return c, private, err
	}
	var body, sealed []byte
	if found, err := s.lookup("SELECT body, sealed FROM calls WHERE id = ?", []any{int64(id)}, &body, &sealed); !found {
		return c, private, cmp.Or[error](err, fault.NotFound("call", id.String()))
	}
	if err = json.Unmarshal(body, &c); err == nil && sealed != nil {
		err = s.unseal(sealed, &private)
	}
	return c, private, err
}

// Calls implements gate.Store.
func (s *Store) Calls(ctx context.Context, f gate.Filter) ([]gate.Call, error) {
	if err := s.turns.flush(); err != nil {
		return nil, err
	}
	query := narrow(s.read(ctx).Model(&callRow{}).Order("id DESC").Limit(f.Limit),
		condition{f.RunID != 0, "run_id = ? AND run_id <> 0", f.RunID},
		condition{f.Steps, "step > ?", 0},
		condition{f.Status == gate.Pending, "due > ? AND due <> 0", 0},
		condition{f.Held, "identity IS NOT NULL AND id > ?", 0},
		condition{f.Agents != nil, "agent_id IN ?", f.Agents},
		condition{f.Principal != "", "principal = ?", f.Principal},
		condition{f.Verdict != "", "verdict = ?", f.Verdict},
		condition{f.Status != "", "status = ?", f.Status},
		condition{f.Before != 0, "id < ?", f.Before})
	return decodeColumn[gate.Call](query, "body")
}

type condition struct {
	applies bool
	sql     string
	value   any
}

func narrow(query *gorm.DB, conditions ...condition) *gorm.DB {
	for _, c := range conditions {
		if c.applies {
			query = query.Where(c.sql, c.value)
		}
	}
	return query
}

// decodeColumn runs a query for one column of JSON.
func decodeColumn[T any](query *gorm.DB, column string) ([]T, error) {
	var bodies []string
	if err := query.Pluck(column, &bodies).Error; err != nil {
		return nil, err
	}
	items := make([]T, len(bodies))
	for i, body := range bodies {
		if err := json.Unmarshal([]byte(body), &items[i]); err != nil {
			return nil, err
		}
	}
	return items, nil
}

// HeldCall implements gate.Store. Of several, an approved one comes first.
func (s *Store) HeldCall(_ context.Context, identity string) (id ident.ID, err error) {
	const query = "SELECT id FROM calls WHERE identity = ? AND due <> 0 AND due > ? ORDER BY status, id LIMIT 1"
	_, err = s.lookup(query, []any{s.vault.Hash("call\x00" + identity), s.now().UnixMilli()}, &id)
	return id, err
}

// OverdueCalls implements gate.Store.
func (s *Store) OverdueCalls(ctx context.Context, now time.Time) (ids []ident.ID, err error) {
	const atOnce = 500
	err = s.read(ctx).Model(&callRow{}).Where("due <> 0 AND due < ?", now.UnixMilli()).Order("due").Limit(atOnce).Pluck("id", &ids).Error
	return ids, err
}

// EraseCall destroys a call's real arguments and its salt, after which its
// receipts still verify but say nothing of the values.
func (s *Store) EraseCall(ctx context.Context, id ident.ID) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		erased := tx.Exec("UPDATE calls SET sealed = NULL, identity = CASE WHEN identity IS NULL THEN identity ELSE ? END WHERE id = ? AND due = 0", []byte{0}, id)
		return touched(erased, fault.New(fault.CodeConflict, "the call is still waiting or running: reject it first"))
	})
}
