package store

import (
	"context"
	"time"

	"gorm.io/gorm"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
)

type sessionRow struct {
	Digest    []byte
	UserID    string
	ExpiresAt time.Time
}

func (sessionRow) TableName() string { return "sessions" }

type setupTokenRow struct {
	Digest    []byte
	ExpiresAt time.Time
}

func (setupTokenRow) TableName() string { return "setup_tokens" }

// AddSession implements auth.UserStore. It also clears out expired sessions.
func (s *Store) AddSession(ctx context.Context, user auth.User, digest []byte, expires time.Time) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		unchanged := tx.Table("users").Where("id = ? AND password_hash = ?", user.ID, user.PasswordHash)
		return firstError(
			func() error { return require(unchanged, fault.NotFound("user", user.ID)) },
			func() error { return tx.Where("expires_at <= ?", s.now().UTC()).Delete(&sessionRow{}).Error },
			func() error { return tx.Create(&sessionRow{digest, user.ID, expires}).Error },
		)
	})
}

// SessionUser implements auth.UserStore.
func (s *Store) SessionUser(ctx context.Context, digest []byte) (user auth.User, err error) {
	err = s.read(ctx).Joins("JOIN sessions ON user_id = users.id").
		Where("digest = ? AND expires_at > ?", digest, s.now().UTC()).Take(&user).Error
	return user, orNotFound(err, "session", "")
}

// DeleteSession implements auth.UserStore.
func (s *Store) DeleteSession(ctx context.Context, digest []byte) error {
	return s.write(ctx, func(tx *gorm.DB) error { return tx.Where("digest = ?", digest).Delete(&sessionRow{}).Error })
}

// SetSetupToken implements auth.UserStore. It stores nothing once there is a user.
func (s *Store) SetSetupToken(ctx context.Context, digest []byte, expires time.Time) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		if done, err := exists(tx.Table("users")); done || err != nil {
			return err
		}
		// Servers that start together each print a link. The first to be used ends them all.
		if err := tx.Exec("DELETE FROM setup_tokens WHERE ? OR expires_at <= ?", !s.Shared(), s.now().UTC()).Error; err != nil {
			return err
		}
		return tx.Create(&setupTokenRow{digest, expires}).Error
	})
}

// CheckSetupToken implements auth.UserStore.
func (s *Store) CheckSetupToken(ctx context.Context, digest []byte) error {
	return require(s.read(ctx).Table("setup_tokens").Where("digest = ? AND expires_at > ?", digest, s.now().UTC()), auth.ErrSetupClosed)
}
