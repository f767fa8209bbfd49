package store

import (
	"context"

	"gorm.io/gorm"

	"sahayak/internal/audit"
	"sahayak/internal/ident"
)

func auditEntries(db *gorm.DB) *gorm.DB { return db.Table("audit_entries").Omit("created_at") }

// Record adds an entry to the record of changes.
func (s *Store) Record(ctx context.Context, entry audit.Entry) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		entry.ID = ident.New()
		return auditEntries(tx).Create(&entry).Error
	})
}

// AuditEntries returns the changes before an entry, or 0 for the latest, newest first.
func (s *Store) AuditEntries(ctx context.Context, before ident.ID, limit int) (entries []audit.Entry, err error) {
	query := auditEntries(s.read(ctx)).Order("id DESC").Limit(limit)
	if before != 0 {
		query = query.Where("id < ?", before)
	}
	err = query.Find(&entries).Error
	for i := range entries {
		entries[i].CreatedAt = entries[i].ID.Time()
	}
	return entries, err
}
