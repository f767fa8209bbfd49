package store

import (
	"context"
	"fmt"

	"gorm.io/gorm"

	"sahayak/internal/fault"
	"sahayak/internal/prompt"
)

type promptRow struct {
	Name    string
	Version int
	Body    prompt.Prompt `gorm:"serializer:json"`
}

func (promptRow) TableName() string { return "prompts" }

func (r promptRow) prompt() prompt.Prompt { return r.Body }

// AddPrompt implements prompt.Store.
func (s *Store) AddPrompt(ctx context.Context, p prompt.Prompt) (int, error) {
	err := s.write(ctx, func(tx *gorm.DB) error {
		if err := tx.Model(&promptRow{}).Where("name = ?", p.Name).Select("COALESCE(MAX(version), 0) + 1").Scan(&p.Version).Error; err != nil {
			return err
		}
		return tx.Create(&promptRow{p.Name, p.Version, p}).Error
	})
	return p.Version, err
}

// Prompt implements prompt.Store.
func (s *Store) Prompt(ctx context.Context, name string, version int) (prompt.Prompt, error) {
	query := s.read(ctx).Where("name = ?", name)
	if version != 0 {
		query, name = query.Where("version = ?", version), fmt.Sprintf("%s@%d", name, version)
	}
	var row promptRow
	err := query.Order("version DESC").Take(&row).Error
	return row.Body, orNotFound(err, "prompt", name)
}

// Prompts implements prompt.Store.
func (s *Store) Prompts(ctx context.Context) ([]prompt.Prompt, error) {
	var rows []promptRow
	err := s.read(ctx).Where("(name, version) IN (SELECT name, MAX(version) FROM prompts GROUP BY name)").Order("name").Find(&rows).Error
	return convert(rows, promptRow.prompt), err
}

// PromptVersions returns a prompt's versions after the given one, oldest first.
func (s *Store) PromptVersions(ctx context.Context, name string, after, limit int) ([]prompt.Prompt, error) {
	var rows []promptRow
	err := s.read(ctx).Where("name = ? AND version > ?", name, after).Order("version").Limit(limit).Find(&rows).Error
	if err == nil && len(rows) == 0 && after == 0 {
		err = fault.NotFound("prompt", name)
	}
	return convert(rows, promptRow.prompt), err
}

// DeletePrompt removes every version of a prompt.
func (s *Store) DeletePrompt(ctx context.Context, name string) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		return touched(tx.Where("name = ?", name).Delete(&promptRow{}), fault.NotFound("prompt", name))
	})
}
