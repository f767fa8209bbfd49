package auth

import (
	"net/mail"
	"strings"
	"time"
	"unicode/utf8"

	"sahayak/internal/fault"
	"sahayak/internal/nlu/text"
)

const (
	userPrefix     = "user"
	maxNameLength  = 100
	maxEmailLength = 254
)

// Role is a named set of scopes.
type Role string

// The roles that a user can have.
const (
	RoleAdmin   Role = "admin"
	RoleEditor  Role = "editor"
	RoleSupport Role = "support"
	RoleViewer  Role = "viewer"
)

// Implied scopes are spelt out, so that a page need only look for the one it wants.
var roleScopes = map[Role][]Scope{
	RoleAdmin:   Scopes,
	RoleEditor:  {Run, Read, Support, Manage, Gate, Follow},
	RoleSupport: {Run, Read, Support, Approve, Follow},
	RoleViewer:  {Read, Follow},
}

// Scopes returns what the role may do. Do not change it.
func (r Role) Scopes() []Scope { return roleScopes[r] }

// User is a person who signs in to the dashboard.
type User struct {
	ID           string    `json:"id"`
	Name         string    `json:"name"`
	Email        string    `json:"email"`
	Role         Role      `json:"role" enum:"admin,editor,support,viewer"`
	CreatedAt    time.Time `json:"createdAt"`
	PasswordHash string    `json:"-"`
}

// Principal returns the user as a caller.
func (u User) Principal() Principal {
	return Principal{ID: u.ID, Name: u.Name, Scopes: u.Role.Scopes()}
}

// IsUser reports whether the caller is a signed-in person rather than a key.
func (p Principal) IsUser() bool { return strings.HasPrefix(p.ID, userPrefix) }

// RequireUser returns the error to give a caller that is not a signed-in person.
func (p Principal) RequireUser() error {
	switch {
	case p.IsUser():
		return nil
	case p.Anonymous():
		return fault.New(fault.CodeUnauthorized, "this needs a session: sign in")
	}
	return fault.New(fault.CodeForbidden, "this is for a signed-in user, not a key")
}

// tidy puts the user's fields in their stored form, and checks them.
func (u *User) tidy() error {
	u.Name, u.Email = strings.Join(strings.Fields(text.Sanitize(u.Name)), " "), plainEmail(u.Email)
	if u.Name == "" || utf8.RuneCountInString(u.Name) > maxNameLength {
		return fault.Invalid("name", "must have 1 to %d characters", maxNameLength)
	}
	if address, err := mail.ParseAddress(u.Email); err != nil || address.Address != u.Email || len(u.Email) > maxEmailLength {
		return fault.Invalid("email", "must be an address such as name@example.com")
	}
	if u.Role.Scopes() == nil {
		return fault.Invalid("role", "must be admin, editor, support or viewer")
	}
	return nil
}

func plainEmail(email string) string { return strings.ToLower(strings.TrimSpace(email)) }
