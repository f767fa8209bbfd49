package auth

import (
	"cmp"
	"context"
	"time"

	"sahayak/internal/fault"
	"sahayak/internal/ident"
	"sahayak/internal/secret"
)

// SetupLifetime is how long the link that makes the first admin works.
const SetupLifetime = 24 * time.Hour

// Errors that a UserStore returns, since only a transaction can tell them.
var (
	ErrEmailTaken  = &fault.Error{Code: fault.CodeConflict, Field: "email", Message: "another user has this address"}
	ErrLastAdmin   = fault.New(fault.CodeConflict, "this is the only admin: make another user an admin first")
	ErrSetupClosed = &fault.Error{
		Code: fault.CodeForbidden, Field: "token",
		Message: "this set-up link is wrong, used or expired; while there is no user, each start prints a new one",
	}
)

// UserStore keeps users and their sessions. Tokens reach it only as digests.
type UserStore interface {
	GuessStore

	Users(ctx context.Context) ([]User, error)
	HasUsers(ctx context.Context) (bool, error)
	User(ctx context.Context, id string) (User, error)
	UserByEmail(ctx context.Context, email string) (User, error)
	AddUser(ctx context.Context, user User) error
	// UpdateUser ends all the user's sessions but keep if the password changes.
	UpdateUser(ctx context.Context, id string, keep []byte, change func(*User) error) (User, error)
	DeleteUser(ctx context.Context, id string) error

	// SetSetupToken replaces any earlier token, unless that may be another server's.
	SetSetupToken(ctx context.Context, digest []byte, expires time.Time) error
	CheckSetupToken(ctx context.Context, digest []byte) error
	// AddFirstUser fails with ErrSetupClosed if there is a user already.
	AddFirstUser(ctx context.Context, user User) error

	// AddSession fails with not found if the user's password has changed meanwhile.
	AddSession(ctx context.Context, user User, digest []byte, expires time.Time) error
	// SessionUser fails with not found for an unknown or expired session.
	SessionUser(ctx context.Context, digest []byte) (User, error)
	DeleteSession(ctx context.Context, digest []byte) error
}

// Users manages the people who may sign in, and signs them in.
type Users struct {
	store UserStore
	now   func() time.Time
}

// NewUsers returns Users over store.
func NewUsers(store UserStore, now func() time.Time) *Users {
	return &Users{store, now}
}

// Profile is what can be set of a user. In an update, empty fields stay as they are.
type Profile struct {
	Name     string `json:"name"`
	Email    string `json:"email"`
	Role     Role   `json:"role" enum:"admin,editor,support,viewer"`
	Password string `json:"password" writeOnly:"true" doc:"10 to 256 characters."`
}

// List returns every user, oldest first.
func (u *Users) List(ctx context.Context) ([]User, error) { return u.store.Users(ctx) }

// Get returns one user.
func (u *Users) Get(ctx context.Context, id string) (User, error) { return u.store.User(ctx, id) }

// Create adds a user.
func (u *Users) Create(ctx context.Context, profile Profile) (User, error) {
	user, err := u.newUser(ctx, profile)
	if err != nil {
		return User{}, err
	}
	return user, u.store.AddUser(ctx, user)
}

func (u *Users) newUser(ctx context.Context, p Profile) (user User, err error) {
	user = User{ID: ident.Random(userPrefix), Name: p.Name, Email: p.Email, Role: p.Role, CreatedAt: u.now().UTC()}
	if err = user.tidy(); err == nil {
		user.PasswordHash, err = hashPassword(ctx, p.Password)
	}
	return user, err
}

// Update changes a user. A new password ends all their sessions but keepSession.
func (u *Users) Update(ctx context.Context, id string, p Profile, keepSession string) (_ User, err error) {
	var hash string
	if p.Password != "" {
		if hash, err = hashPassword(ctx, p.Password); err != nil {
			return User{}, err
		}
	}
	return u.store.UpdateUser(ctx, id, secret.Digest(keepSession), func(user *User) error {
		user.Name, user.Email = cmp.Or(p.Name, user.Name), cmp.Or(p.Email, user.Email)
		user.Role, user.PasswordHash = cmp.Or(p.Role, user.Role), cmp.Or(hash, user.PasswordHash)
		return user.tidy()
	})
}

// Delete removes a user and ends their sessions.
func (u *Users) Delete(ctx context.Context, id string) error { return u.store.DeleteUser(ctx, id) }

// ResetPassword gives a user a random password, which it returns.
func (u *Users) ResetPassword(ctx context.Context, email string) (string, error) {
	user, err := u.store.UserByEmail(ctx, plainEmail(email))
	if err != nil {
		return "", err
	}
	password := secret.Token()
	_, err = u.Update(ctx, user.ID, Profile{Password: password}, "")
	return password, err
}

// SetupNeeded reports whether there is no user yet.
func (u *Users) SetupNeeded(ctx context.Context) (bool, error) {
	exist, err := u.store.HasUsers(ctx)
	return !exist, err
}

// SetupToken returns a new token for Setup, in place of any earlier one. It
// returns "" once there is a user.
func (u *Users) SetupToken(ctx context.Context) (string, error) {
	if needed, err := u.SetupNeeded(ctx); err != nil || !needed {
		return "", err
	}
	token := secret.Token()
	return token, u.store.SetSetupToken(ctx, secret.Digest(token), u.now().UTC().Add(SetupLifetime))
}

// Setup creates the first user, as an admin, and signs them in.
func (u *Users) Setup(ctx context.Context, token string, profile Profile) (Session, error) {
	if err := u.store.CheckSetupToken(ctx, secret.Digest(token)); err != nil {
		return Session{}, err
	}
	profile.Role = RoleAdmin
	user, err := u.newUser(ctx, profile)
	if err != nil {
		return Session{}, err
	}
	if err := u.store.AddFirstUser(ctx, user); err != nil {
		return Session{}, err
	}
	return u.open(ctx, user)
}
