package store

import (
	"cmp"
	"context"
	"encoding/json"

	"gorm.io/gorm"

	"sahayak/internal/agent"
	"sahayak/internal/customer"
	"sahayak/internal/fault"
	"sahayak/internal/gate"
	"sahayak/internal/ident"
	"sahayak/internal/live"
	"sahayak/internal/planner"
	"sahayak/internal/privacy"
	"sahayak/internal/run"
)

// AddOutsideRun implements gate.Store. The run's row in the log is all there is of it.
func (s *Store) AddOutsideRun(_ context.Context, r gate.Run) error {
	detail, err := json.Marshal(r)
	if err != nil {
		return err
	}
	logged := run.Run{ID: r.ID, Kind: run.Gate, Principal: r.Principal, AgentID: r.AgentID, Message: r.Task, Detail: detail}
	return s.turns.append(&encodedTurn{run: detailedRow(&logged)}, true)
}

// OutsideRun implements gate.Store.
func (s *Store) OutsideRun(ctx context.Context, id ident.ID) (gate.Run, error) {
	return takeOutsideRun(s.read(ctx), id)
}

func takeOutsideRun(db *gorm.DB, id ident.ID) (gate.Run, error) {
	runs, err := decodeColumn[gate.Run](db.Model(&runRow{}).Where("id = ? AND kind = ?", id, run.Gate), "outcome")
	if len(runs) == 0 {
		return gate.Run{}, cmp.Or[error](err, fault.NotFound("run", id.String()))
	}
	return runs[0], nil
}

// OutsideRuns returns a page of outside agents' runs, newest first.
func (s *Store) OutsideRuns(ctx context.Context, agents []string, before ident.ID, limit int) ([]gate.Run, error) {
	return decodeColumn[gate.Run](s.filterRuns(ctx, run.Filter{Kind: run.Gate, Agents: agents, Before: before}).Limit(limit), "outcome")
}

// ChangeOutsideRun implements gate.Store.
func (s *Store) ChangeOutsideRun(ctx context.Context, id ident.ID, change func(*gate.Run) []gate.Event) (r gate.Run, err error) {
	defer s.notices.Publish(live.Gate)
	err = s.write(ctx, func(tx *gorm.DB) error {
		if r, err = takeOutsideRun(tx, id); err != nil {
			return err
		}
		events := change(&r)
		detail, err := json.Marshal(r)
		if err != nil {
			return err
		}
		if err := tx.Model(&runRow{}).Where("id = ?", id).Update("outcome", string(detail)).Error; err != nil {
			return err
		}
		return insertEvents(tx, events)
	})
	return r, err
}

type planRow struct {
	RunID  ident.ID `gorm:"primaryKey;autoIncrement:false"`
	Sealed []byte
}

func (planRow) TableName() string { return "plans" }

// AddPlan implements planner.Store.
func (s *Store) AddPlan(_ context.Context, logged *run.Run, plan *planner.Stored) error {
	sealed, err := s.seal(plan)
	if err != nil {
		return err
	}
	mentions := s.mentionRows(privacy.Plan, logged.ID.String(), plan.AgentID, plan.Mentions())
	turn := &encodedTurn{run: detailedRow(logged), change: func(tx *gorm.DB) error {
		if err := insert(tx, mentions); err != nil {
			return err
		}
		return tx.Create(&planRow{logged.ID, sealed}).Error
	}}
	if !plan.Customer.IsZero() {
		if err := s.linkContacts(turn, customer.Link{Contact: plan.Customer, Basis: customer.Vouched}); err != nil {
			return err
		}
	}
	return s.turns.append(turn, true)
}

// Plan implements planner.Store.
func (s *Store) Plan(ctx context.Context, id ident.ID) (plan *planner.Stored, err error) {
	var row planRow
	if err := s.read(ctx).Where("run_id = ?", id).Take(&row).Error; err != nil {
		return nil, orNotFound(err, "plan", id.String())
	}
	err = s.unseal(row.Sealed, &plan)
	return plan, err
}

// PolicyVersions lists the versions of an agent that changed its policy, below
// before and newest first.
func (s *Store) PolicyVersions(ctx context.Context, agentID string, before, limit int) (versions []agent.PolicyVersion, err error) {
	var rows []struct {
		Revision revisionRow `gorm:"embedded"`
		Body     string
	}
	err = s.read(ctx).Raw(`SELECT r.*, i.body FROM agent_items i JOIN agent_revisions r ON r.agent_id = i.agent_id AND r.version = i.since
		WHERE i.agent_id = ? AND i.kind = ? AND i.since < ? ORDER BY i.since DESC LIMIT ?`, agentID, agent.KindPolicy, before, limit).Scan(&rows).Error
	for _, row := range rows {
		version := agent.PolicyVersion{Revision: row.Revision.revision()}
		if err := json.Unmarshal([]byte(row.Body), &version.Policy); err != nil {
			return nil, err
		}
		versions = append(versions, version)
	}
	return versions, err
}
