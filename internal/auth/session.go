package auth

import (
	"cmp"
	"context"
	"crypto/subtle"
	"encoding/hex"
	"time"

	"sahayak/internal/fault"
	"sahayak/internal/secret"
)

// SessionLifetime is how long a sign-in lasts.
const SessionLifetime = 14 * 24 * time.Hour

var errWrongLogin = fault.New(fault.CodeUnauthorized, "the e-mail address or the password is wrong")

// Session is a signed-in user and the token that their browser holds.
type Session struct {
	User  User
	Token string
}

// CSRFToken is what a page shows to prove that it could read the session. It
// does not give the session's token away.
func (s Session) CSRFToken() string { return hex.EncodeToString(secret.Digest("csrf\x00" + s.Token)) }

// HasCSRFToken reports whether token is the session's CSRFToken.
func (s Session) HasCSRFToken(token string) bool {
	return subtle.ConstantTimeCompare([]byte(token), []byte(s.CSRFToken())) == 1
}

// SignIn starts a session. Neither its errors nor its timing tell whether the
// e-mail is a user's. address is where the attempt comes from.
func (u *Users) SignIn(ctx context.Context, email, password, address string) (Session, error) {
	user, err := u.store.UserByEmail(ctx, plainEmail(email))
	if err != nil && !fault.Is(err, fault.CodeNotFound) {
		return Session{}, err
	}
	user.Email = plainEmail(email)
	if err := u.verify(ctx, user, password, address, errWrongLogin); err != nil {
		return Session{}, err
	}
	return u.open(ctx, user)
}

// verify returns wrong unless the password is the user's.
func (u *Users) verify(ctx context.Context, user User, password, address string, wrong error) error {
	// With the hash in its name, an account's count starts over when its password is reset.
	allowances := []Allowance{{"address " + address, guessesPerAddress}, {"account " + user.Email + " " + user.PasswordHash, guessesPerAccount}}
	if wait, err := u.store.TakeGuess(ctx, allowances, guessWindow); err != nil || wait > 0 {
		return cmp.Or(err, tooManyGuesses(wait))
	}
	matches, err := passwordMatches(ctx, password, user.PasswordHash)
	if err == nil && !matches {
		return wrong
	}
	return cmp.Or(err, u.store.ReturnGuess(ctx, allowances))
}

func (u *Users) open(ctx context.Context, user User) (Session, error) {
	session := Session{User: user, Token: secret.Token()}
	err := u.store.AddSession(ctx, user, secret.Digest(session.Token), u.now().UTC().Add(SessionLifetime))
	if fault.Is(err, fault.CodeNotFound) {
		err = errWrongLogin
	}
	return session, err
}

// Resume returns the session that a token opens. It reads the user afresh, so a
// change of role applies at once.
func (u *Users) Resume(ctx context.Context, token string) (Session, error) {
	user, err := u.store.SessionUser(ctx, secret.Digest(token))
	if fault.Is(err, fault.CodeNotFound) {
		err = fault.New(fault.CodeUnauthorized, "the session has ended: sign in again")
	}
	return Session{user, token}, err
}

// SignOut ends a session.
func (u *Users) SignOut(ctx context.Context, token string) error {
	return u.store.DeleteSession(ctx, secret.Digest(token))
}

// ChangePassword sets the user's own password, and ends their other sessions.
func (u *Users) ChangePassword(ctx context.Context, session Session, current, password, address string) error {
	if password == "" {
		return fault.Invalid("password", "must not be empty")
	}
	if err := u.verify(ctx, session.User, current, address, fault.Invalid("current", "is not your password")); err != nil {
		return err
	}
	_, err := u.Update(ctx, session.User.ID, Profile{Password: password}, session.Token)
	return err
}
