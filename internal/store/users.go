package store

import (
	"context"
	"errors"

	"gorm.io/gorm"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
)

// Users implements auth.UserStore. A user's fields are the columns of users.
func (s *Store) Users(ctx context.Context) (users []auth.User, err error) {
	err = s.read(ctx).Order("created_at, id").Find(&users).Error
	return users, err
}

// HasUsers implements auth.UserStore.
func (s *Store) HasUsers(ctx context.Context) (bool, error) {
	return exists(s.read(ctx).Table("users"))
}

// User implements auth.UserStore.
func (s *Store) User(ctx context.Context, id string) (auth.User, error) {
	return takeUser(s.read(ctx), "id", id)
}

// UserByEmail implements auth.UserStore.
func (s *Store) UserByEmail(ctx context.Context, email string) (auth.User, error) {
	return takeUser(s.read(ctx), "email", email)
}

func takeUser(db *gorm.DB, column, value string) (user auth.User, err error) {
	err = db.Where(column+" = ?", value).Take(&user).Error
	return user, orNotFound(err, "user", value)
}

// AddUser implements auth.UserStore.
func (s *Store) AddUser(ctx context.Context, user auth.User) error {
	return s.write(ctx, func(tx *gorm.DB) error { return insertUser(tx, user) })
}

// AddFirstUser implements auth.UserStore.
func (s *Store) AddFirstUser(ctx context.Context, user auth.User) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		if err := touched(tx.Exec("DELETE FROM setup_tokens"), auth.ErrSetupClosed); err != nil {
			return err
		}
		return insertUser(tx, user)
	})
}

// insertUser also ends the set-up link, however the first user came about.
func insertUser(tx *gorm.DB, user auth.User) error {
	if err := tx.Create(&user).Error; err != nil {
		return orEmailTaken(err)
	}
	return tx.Exec("DELETE FROM setup_tokens").Error
}

// UpdateUser implements auth.UserStore.
func (s *Store) UpdateUser(ctx context.Context, id string, keep []byte, change func(*auth.User) error) (user auth.User, err error) {
	err = s.write(ctx, func(tx *gorm.DB) error {
		before, err := takeUser(tx, "id", id)
		if err != nil {
			return err
		}
		user = before
		if err := change(&user); err != nil {
			return err
		}
		if err := tx.Model(&user).Select("name", "email", "role", "password_hash").Updates(user).Error; err != nil {
			return orEmailTaken(err)
		}
		if user.PasswordHash != before.PasswordHash {
			if err := tx.Where("user_id = ? AND digest <> ?", id, keep).Delete(&sessionRow{}).Error; err != nil {
				return err
			}
		}
		return checkAdminRemains(tx, before)
	})
	return user, err
}

// DeleteUser implements auth.UserStore.
func (s *Store) DeleteUser(ctx context.Context, id string) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		user, err := takeUser(tx, "id", id)
		if err != nil {
			return err
		}
		if err := touched(tx.Delete(&user), fault.NotFound("user", id)); err != nil {
			return err
		}
		return checkAdminRemains(tx, user)
	})
}

// checkAdminRemains fails a transaction whose change to a user left no admin.
func checkAdminRemains(tx *gorm.DB, before auth.User) error {
	if before.Role != auth.RoleAdmin {
		return nil
	}
	return require(tx.Table("users").Where("role = ?", auth.RoleAdmin), auth.ErrLastAdmin)
}

func orEmailTaken(err error) error {
	if errors.Is(err, gorm.ErrDuplicatedKey) {
		return auth.ErrEmailTaken
	}
	return err
}

func exists(query *gorm.DB) (bool, error) {
	var found []int
	err := query.Select("1").Limit(1).Scan(&found).Error
	return len(found) > 0, err
}

// require turns a query that finds no row into missing.
func require(query *gorm.DB, missing error) error {
	found, err := exists(query)
	if err == nil && !found {
		return missing
	}
	return err
}
