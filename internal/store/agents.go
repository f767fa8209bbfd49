package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"gorm.io/gorm"

	"sahayak/internal/agent"
	"sahayak/internal/fault"
	"sahayak/internal/live"
	"sahayak/internal/tool"
)

type agentRow struct {
	ID             string
	Version        int
	IdentitySecret []byte
}

func (agentRow) TableName() string { return "agents" }

type revisionRow struct {
	AgentID         string
	Version         int
	Author, Summary string
	CreatedAt       time.Time
}

func (revisionRow) TableName() string { return "agent_revisions" }

type itemRow struct {
	AgentID     string
	Kind        agent.Kind
	Name        string
	Since       int
	Until       *int
	Body        string
	Credentials []byte
}

func (itemRow) TableName() string { return "agent_items" }

// AgentHeads implements agent.Store.
func (s *Store) AgentHeads(ctx context.Context, only ...string) (map[string]agent.Head, error) {
	var rows []revisionRow
	query := s.read(ctx).Joins("JOIN agents ON agents.id = agent_id AND agents.version = agent_revisions.version")
	err := narrow(query, condition{only != nil, "agents.id IN ?", only}).Find(&rows).Error
	heads := make(map[string]agent.Head, len(rows))
	for _, row := range rows {
		heads[row.AgentID] = row.revision().Head()
	}
	return heads, err
}

// Agent implements agent.Store.
func (s *Store) Agent(ctx context.Context, id string, version int) (*agent.Definition, error) {
	var head agentRow
	if err := s.read(ctx).Where("id = ?", id).Take(&head).Error; err != nil {
		return nil, orNotFound(err, "agent", id)
	}
	if version < 0 || version > head.Version {
		return nil, fault.NotFound("version", strconv.Itoa(version))
	}
	if version == 0 {
		version = head.Version
	}
	var rows []itemRow
	err := s.read(ctx).Where("agent_id = ? AND since <= ? AND (until IS NULL OR until > ?)", id, version, version).
		Order("kind, name").Find(&rows).Error
	if err != nil {
		return nil, err
	}
	d := &agent.Definition{ID: id, Version: version}
	for _, row := range rows {
		if err := s.readItem(d, row); err != nil {
			return nil, fmt.Errorf("%s %q: %w", row.Kind, row.Name, err)
		}
	}
	return d, nil
}

func (s *Store) readItem(d *agent.Definition, row itemRow) error {
	switch row.Kind {
	case agent.KindSettings:
		return json.Unmarshal([]byte(row.Body), &d.Settings)
	case agent.KindPolicy:
		return json.Unmarshal([]byte(row.Body), &d.Policy)
	case agent.KindIntent:
		return putItem(d, agent.Intents, row.Body)
	case agent.KindFAQ:
		return putItem(d, agent.FAQs, row.Body)
	}
	var t tool.Definition
	err := json.Unmarshal([]byte(row.Body), &t)
	if err == nil && row.Credentials != nil {
		err = s.unseal(row.Credentials, &t.Credentials)
	}
	agent.Tools.Put(d, t)
	return err
}

func putItem[T any](d *agent.Definition, part agent.Part[T], body string) error {
	var item T
	err := json.Unmarshal([]byte(body), &item)
	part.Put(d, item)
	return err
}

// SaveAgent implements agent.Store.
func (s *Store) SaveAgent(ctx context.Context, id string, revision agent.Revision, changes []agent.Change) error {
	var added []itemRow
	ended := map[agent.Kind][]string{}
	for _, change := range changes {
		if change.Before != nil {
			ended[change.Kind] = append(ended[change.Kind], change.Key)
		}
		if change.After != nil {
			row, err := s.itemRow(id, revision.Version, change)
			if err != nil {
				return err
			}
			added = append(added, row)
		}
	}
	defer s.notices.Publish(live.Agents)
	return s.write(ctx, func(tx *gorm.DB) error {
		if err := advanceAgent(tx, id, revision.Version); err != nil {
			return err
		}
		for kind, names := range ended {
			for piece := range slices.Chunk(names, 1000) {
				err := tx.Model(&itemRow{}).Where("agent_id = ? AND kind = ? AND name IN ? AND until IS NULL", id, kind, piece).
					Update("until", revision.Version).Error
				if err != nil {
					return err
				}
			}
		}
		if err := tx.Create(added).Error; err != nil {
			return err
		}
		return tx.Create(&revisionRow{id, revision.Version, revision.Author, revision.Summary, revision.CreatedAt}).Error
	})
}

func advanceAgent(tx *gorm.DB, id string, version int) error {
	if version > 1 {
		return touched(tx.Model(&agentRow{}).Where("id = ? AND version = ?", id, version-1).Update("version", version),
			fault.New(fault.CodeConflict, "agent %q was changed elsewhere meanwhile", id))
	}
	err := tx.Create(&agentRow{ID: id, Version: version}).Error
	if errors.Is(err, gorm.ErrDuplicatedKey) {
		return fault.New(fault.CodeConflict, "agent %q already exists", id)
	}
	return err
}

func (s *Store) itemRow(agentID string, version int, change agent.Change) (itemRow, error) {
	body, err := json.Marshal(change.After)
	row := itemRow{AgentID: agentID, Kind: change.Kind, Name: change.Key, Since: version, Body: string(body)}
	if t, isTool := change.After.(tool.Definition); err == nil && isTool && len(t.Credentials) > 0 {
		revealed := map[string]string{}
		for name, value := range t.Credentials {
			revealed[name] = string(value)
		}
		row.Credentials, err = s.seal(revealed)
	}
	return row, err
}

// DeleteAgent implements agent.Store.
func (s *Store) DeleteAgent(ctx context.Context, id string) error {
	defer s.notices.Publish(live.Agents)
	if err := s.removeOrdersWhere(ctx, "agent_id = ?", id); err != nil {
		return err
	}
	return s.write(ctx, func(tx *gorm.DB) error {
		return touched(tx.Where("id = ?", id).Delete(&agentRow{}), fault.NotFound("agent", id))
	})
}

// Revisions lists an agent's versions below before, newest first.
func (s *Store) Revisions(ctx context.Context, agentID string, before, limit int) ([]agent.Revision, error) {
	var rows []revisionRow
	err := s.read(ctx).Where("agent_id = ? AND version < ?", agentID, before).Order("version DESC").Limit(limit).Find(&rows).Error
	return convert(rows, revisionRow.revision), err
}

func (r revisionRow) revision() agent.Revision {
	return agent.Revision{Version: r.Version, Author: r.Author, Summary: r.Summary, CreatedAt: r.CreatedAt}
}

// IdentitySecret implements auth.IdentityStore.
func (s *Store) IdentitySecret(ctx context.Context, agentID string) (value string, err error) {
	var row agentRow
	if err := s.read(ctx).Where("id = ?", agentID).Take(&row).Error; err != nil || row.IdentitySecret == nil {
		return "", orNotFound(err, "agent", agentID)
	}
	err = s.unseal(row.IdentitySecret, &value)
	return value, err
}

// SetIdentitySecret implements auth.IdentityStore.
func (s *Store) SetIdentitySecret(ctx context.Context, agentID, value string) error {
	sealed, err := s.seal(value)
	if err != nil {
		return err
	}
	return s.write(ctx, func(tx *gorm.DB) error {
		return touched(tx.Model(&agentRow{}).Where("id = ?", agentID).Update("identity_secret", sealed), fault.NotFound("agent", agentID))
	})
}
